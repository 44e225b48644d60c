export * from './job.entity.js';
export * from './jobs.js';
