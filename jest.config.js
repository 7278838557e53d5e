import { availableParallelism } from 'node:os';
import { swc } from './test/support/jest/swc.js';

export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testMatch: ['**/*.spec.ts'],
  testRunner: '<rootDir>/test/support/jest/runner.js',
  testSequencer: '<rootDir>/test/support/jest/sequencer.js',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^keelson/([a-z-]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'],
  },
  globalSetup: '<rootDir>/test/support/jest/global-setup.js',
  globalTeardown: '<rootDir>/test/support/jest/global-teardown.js',
  reporters: ['default', '<rootDir>/test/support/jest/summary-reporter.js'],
  maxWorkers: Math.min(availableParallelism(), 6),
  testTimeout: 120_000,
  // The sandbox keeps every ES module it has loaded, so long-lived workers must be replaced.
  workerIdleMemoryLimit: '600MB',
};
