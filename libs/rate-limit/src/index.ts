export * from './limited.js';
export * from './rate-counter.entity.js';
export * from './rate-limiter.js';
export * from './sources.js';
