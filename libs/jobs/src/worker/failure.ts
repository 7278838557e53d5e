import { errorCodeOf, isLockTimeout } from '../../../core/src/internal.js';
import type { JobType } from '../job-type.js';
import type { ClaimedRun, Setback } from '../store/records.js';
import { retryDelayMs } from './backoff.js';

/** Throw this from a handler when another attempt cannot help. The run fails at once, with this code. */
export class PermanentFailure extends Error {
  override readonly name = 'PermanentFailure';

  constructor(
    readonly code: string,
    options?: ErrorOptions,
  ) {
    super(code, options);
  }
}

/** A lock timeout is not the job's fault, so it is retried even by a job that has one attempt. */
const EXTRA_ATTEMPTS_WHEN_BUSY = 10;

const INTERRUPTIONS = {
  timeout: 'The attempt passed its timeout.',
  lease_lost: 'The worker lost its lease on the run.',
  shutdown: 'The worker stopped before the attempt ended.',
};

/** Why an attempt was aborted: the `reason` of its signal. */
export class Interruption extends Error {
  override readonly name = 'Interruption';

  constructor(readonly code: keyof typeof INTERRUPTIONS) {
    super(INTERRUPTIONS[code]);
  }
}

export function setbackFor(error: unknown, run: ClaimedRun, type: JobType, now: Date): Setback {
  const errorCode = errorCodeOf(error);
  if (error instanceof Interruption) {
    // It is unknown how much of its work the handler did.
    if (!type.repeatable) return { kind: 'needs_review', errorCode };
    if (error.code === 'shutdown') return { kind: 'handed_back' };
  }
  const extra = type.repeatable && isLockTimeout(error) ? EXTRA_ATTEMPTS_WHEN_BUSY : 0;
  if (error instanceof PermanentFailure || run.attempt >= run.maxAttempts + extra)
    return { kind: 'failed', errorCode };
  return {
    kind: 'retry',
    errorCode,
    dueAt: new Date(now.getTime() + retryDelayMs(run.attempt, type.retryDelayMs)),
  };
}
