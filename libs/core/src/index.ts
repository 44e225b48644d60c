export * from './clock.js';
export * from './errors.js';
export * from './log.js';
export * from './new-token.js';
export * from './run-main.js';
