export * from './event-order.js';
export * from './wakeups.js';
