// Jest loads every module anew for each spec. For the reference app that takes seconds, and the code then runs cold.
// So specs run outside the sandbox unless they need it, and share the modules that their worker has loaded.
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { createEmptyTestResult } from '@jest/test-result';
import { expect } from 'expect';
import * as circus from 'jest-circus';
import sandboxed from 'jest-circus/runner';
import { needsSandbox } from './needs-sandbox.js';

const { afterAll, afterEach, beforeAll, beforeEach, describe, it, test } = circus;
const STATUSES = { skip: 'pending', todo: 'todo' };
const STRAY_ERRORS = ['uncaughtException', 'unhandledRejection'];

register('./typescript-hooks.js', import.meta.url);
process.setSourceMapsEnabled(true);

export default function runSpec(globalConfig, config, environment, runtime, file, ...rest) {
  if (needsSandbox(file)) return sandboxed.default(globalConfig, config, environment, runtime, file, ...rest);
  return runShared(globalConfig, file);
}

async function runShared({ testTimeout, testNamePattern }, file) {
  Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, test });
  // Jest's formatter knows the source maps of the sandbox only.
  Error.prepareStackTrace = undefined;
  circus.resetState();
  const state = Object.assign(circus.getState(), {
    testTimeout,
    testNamePattern: testNamePattern && new RegExp(testNamePattern, 'i'),
  });
  const onError = (error) => state.unhandledErrors.push(error);
  for (const event of STRAY_ERRORS) process.on(event, onError);
  try {
    await import(pathToFileURL(file));
    return resultOf(await circus.run());
  } finally {
    for (const event of STRAY_ERRORS) process.off(event, onError);
  }
}

function resultOf({ testResults, unhandledErrors }) {
  const tests = testResults.map(({ testPath: [, ...titles], status, errors, duration }) => ({
    title: titles.at(-1),
    ancestorTitles: titles.slice(0, -1),
    fullName: titles.join(' '),
    status: STATUSES[status] ?? (errors.length > 0 ? 'failed' : 'passed'),
    failureMessages: errors,
    duration,
  }));
  const count = (wanted) => tests.filter(({ status }) => status === wanted).length;
  const failures = tests.flatMap(({ fullName, failureMessages }) =>
    failureMessages.map((message) => `● ${fullName}\n\n${message}\n`),
  );
  return {
    ...createEmptyTestResult(),
    testResults: tests,
    numPassingTests: count('passed'),
    numFailingTests: count('failed'),
    numPendingTests: count('pending'),
    numTodoTests: count('todo'),
    failureMessage: [...failures, ...unhandledErrors].join('\n') || null,
    testExecError:
      unhandledErrors.length > 0 ? { message: '', stack: unhandledErrors.join('\n') } : undefined,
  };
}
