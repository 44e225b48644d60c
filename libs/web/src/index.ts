export * from './markdown.js';
export * from './page.js';
export * from './views.js';
export * from './web.module.js';
