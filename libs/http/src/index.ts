export * from './access.js';
export * from './access.guard.js';
export * from './bearer.js';
export * from './body-parsers.js';
export * from './input.pipe.js';
export * from './refusal.filter.js';
export * from './returns.js';
export * from './site.js';
