export default {
  testEnvironment: 'node',
  testEnvironmentOptions: { customExportConditions: ['stoa-source', 'node'] },
  testMatch: ['<rootDir>/{apps,libs,config,test}/**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['ts-jest', { useESM: true }] },
  testTimeout: 60_000,
};
