import { ignoredPatterns } from './test/setup/left-out.mjs';

export default {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['stoa-source', 'node'] },
  testMatch: ['<rootDir>/{apps,libs,config,test}/**/*.spec.ts'],
  testPathIgnorePatterns: ignoredPatterns,
  modulePathIgnorePatterns: ['<rootDir>/(dist|\\.cache|\\.stoa|\\.ci|clients/typescript/dist)/'],
  globalSetup: './test/setup/global-setup.mjs',
  globalTeardown: './test/setup/global-teardown.mjs',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': '$1',
    // Jest on Node 20 cannot require() the ES modules that these two load. Neither is used: we run no
    // Express-style middleware and inject no requests.
    '^(@fastify/middie|light-my-request)$': '<rootDir>/test/setup/unused.cjs',
  },
  transform: { '\\.ts$': ['ts-jest', { useESM: true }] },
  testTimeout: 90_000,
  maxWorkers: 2,
  // Each file loads its own copy of Nest and PGlite, which a worker never gives back.
  workerIdleMemoryLimit: '800MB',
};
