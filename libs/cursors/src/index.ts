export * from './cursors.js';
export * from './page.js';
