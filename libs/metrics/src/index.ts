export * from './metrics.js';
export * from './metrics.controller.js';
export * from './platform-gauges.js';
