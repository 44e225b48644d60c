export * from './app-definition.js';
export * from './api-document.js';
export { folderFor } from '#config';
export { runMain } from '#core';
export { readCertificate } from './http-adapter.js';
export * from './serve.js';
export * from './start-server.js';
export { inlined } from './api-schemas.js';
