export * from './backup.js';
export * from './format.js';
export * from './restore.js';
