export * from './decorators.js';
export * from './fields.js';
export * from './parse.js';
