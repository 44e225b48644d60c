export * from './audit.controller.js';
export * from './audit.entity.js';
export * from './audit.js';
