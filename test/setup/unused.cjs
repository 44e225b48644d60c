module.exports = () => {
  throw new Error('This module is replaced in tests; see jest.config.js.');
};
