export * from './app-definition.js';
export * from './api-document.js';
export * from './serve.js';
export * from './start-server.js';
