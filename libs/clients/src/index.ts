// Small clients of the three apps, for the demo and for rehearsals.
export * from './abonvero-agent.js';
export * from './agora-signer.js';
export * from './call.js';
export * from './mouseion-fellow.js';
