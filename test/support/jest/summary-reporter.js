import { relative } from 'node:path';
import { missingParts } from '../parts.js';

/** Closes a run with what it skipped and one plain line. With `TEST_NO_SKIPS`, a skipped test fails the run. */
export default class SummaryReporter {
  constructor({ testNamePattern }) {
    this.isFiltered = Boolean(testNamePattern);
  }

  onRunComplete(_contexts, run) {
    const { numPassedTests, numFailedTests, numPendingTests, numRuntimeErrorTestSuites } = run;
    if (numPendingTests > 0 && !this.isFiltered) console.log(skippedIn(run.testResults));
    console.log(
      `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed, ${numPendingTests} skipped`,
    );
    if (process.env.TEST_NO_SKIPS && numPendingTests > 0) {
      this.error = new Error('Tests were skipped, and TEST_NO_SKIPS is set.');
      console.error(this.error.message);
    }
  }

  getLastError() {
    return this.error;
  }
}

function skippedIn(specs) {
  const lines = specs
    .filter(({ numPendingTests }) => numPendingTests > 0)
    .map(({ testFilePath, numPendingTests, testResults }) => {
      return `  ${relative('.', testFilePath)}: ${numPendingTests} of ${testResults.length}`;
    });
  const cause = `This run had to do without: ${missingParts().join(', ')}. docs/development.md says how each is found.`;
  return ['Skipped:', ...lines.sort(), cause].join('\n');
}
