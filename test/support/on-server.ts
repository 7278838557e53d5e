const hasServer = Boolean(process.env.TEST_DATABASE_URL);

/** `describe`, but reported as skipped when the tests run on the embedded database. */
export const describeOnServer = hasServer ? describe : describe.skip;
export const itOnServer = hasServer ? it : it.skip;
