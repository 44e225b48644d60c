export { startPostgres, type LocalPostgres } from './cluster.js';
export { findPostgres } from './find-postgres.js';
export { freePort } from './free-port.js';
