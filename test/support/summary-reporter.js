/** Closes a run with one plain line. With `TEST_NO_SKIPS`, a skipped test fails the run. */
export default class SummaryReporter {
  onRunComplete(_contexts, { numPassedTests, numFailedTests, numPendingTests, numRuntimeErrorTestSuites }) {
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
