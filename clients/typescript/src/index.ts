export { NoAnswer, Refusal } from './failures.js';
export type { components, operations, paths } from './schema.js';
export { type Schemas, Stoa, type StoaOptions } from './stoa.js';
export { type Handler, type Job, type Outcome, work, type WorkOptions } from './worker.js';
