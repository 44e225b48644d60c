export * from './field.js';
export * from './parse.js';
export * from './rules.js';
