// Clients and faults for rehearsals: the chaos run, the operator's tests and the upgrade fixture.
export * from './abonvero-agent.js';
export * from './call.js';
export * from './link.js';
export * from './mouseion-fellow.js';
export * from './sample/sample.js';
export * from './stream.js';
