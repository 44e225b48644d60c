// Clients and faults for rehearsals: the chaos run, the operator's tests and the upgrade fixture.
export * from '#clients';
export * from './link.js';
export * from './receiver.js';
export { SAMPLE_FILE } from './sample/agora.js';
export * from './sample/sample.js';
export * from './stream.js';
export { startPostgres, type LocalPostgres } from './postgres/cluster.js';
export { findPostgres } from './postgres/find-postgres.js';
export { freePort } from './postgres/free-port.js';
