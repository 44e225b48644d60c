export * from './contract.js';
export * from './routes.js';
export * from './stoa-process.js';
export * from './test-app.js';
export * from './test-clock.js';
export * from './test-database.js';
export * from './rows-read.js';
