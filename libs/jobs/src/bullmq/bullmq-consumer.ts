import type * as BullMq from 'bullmq';
import type { JobType } from '../job-type.js';
import type { ClaimedRun } from '../store/records.js';
import { within } from '../worker/alarm.js';
import { Attempt } from '../worker/attempt.js';
import { retryDelayMs } from '../worker/backoff.js';
import { errorCodeOf } from '../../../core/src/internal.js';
import { PermanentFailure } from '../worker/failure.js';
import type { Performer } from '../worker/performer.js';

/** The parts of the optional package that are needed at run time. */
export type Library = Pick<typeof BullMq, 'Queue' | 'Worker' | 'UnrecoverableError' | 'WaitingError'>;

const PROGRESS_MS = 1000;
const LAST_REPORT_MS = 2000;

/** Runs one BullMQ queue's jobs with the handlers, identity, timeout and units of work of any other job. */
export class BullMqConsumer {
  private readonly worker: BullMq.Worker;
  private readonly running = new Set<Attempt>();

  constructor(
    private readonly library: Library,
    queue: BullMq.Queue,
    private readonly types: readonly JobType[],
    slots: number,
    private readonly performer: Performer,
  ) {
    this.worker = new library.Worker(queue.name, (job) => this.process(job), {
      connection: { url: (queue.opts.connection as BullMq.RedisOptions).url },
      prefix: queue.opts.prefix,
      concurrency: Math.min(slots, ...types.map((type) => type.concurrency)),
      settings: {
        backoffStrategy: (made, _kind, _error, job) =>
          retryDelayMs(made, this.typeOf(job?.name)?.retryDelayMs ?? 1000),
      },
    });
    // The queue's own connection reports the same outage.
    this.worker.on('error', () => {});
  }

  async stop(graceMs: number): Promise<void> {
    const paused = this.worker.pause();
    await within(this.running.size > 0 ? graceMs : 0, paused);
    for (const attempt of this.running) attempt.interrupt('shutdown');
    await within(LAST_REPORT_MS, paused);
    await this.worker.close(true);
  }

  private typeOf(name: string | undefined): JobType | undefined {
    return this.types.find((type) => type.name === name);
  }

  private async process(job: BullMq.Job): Promise<void> {
    const type = this.typeOf(job.name);
    if (!type) throw new Error('unknown_job');
    let attempt!: Attempt;
    const ended = new Promise<{ error: unknown } | undefined>((resolve) => {
      attempt = new Attempt(runOf(job, type), type, performance.now(), (_, failure) => resolve(failure));
    });
    this.running.add(attempt);
    attempt.startTimer(0);
    attempt.follow(this.performer.perform(attempt));
    const reporting = setInterval(() => {
      if (attempt.progress) job.updateProgress(attempt.progress).catch(() => {});
    }, PROGRESS_MS);
    const failure = await ended;
    clearInterval(reporting);
    this.running.delete(attempt);
    if (!failure) return;

    if (attempt.interruption?.code === 'shutdown') {
      await job.moveToWait(job.token);
      throw new this.library.WaitingError();
    }
    const permanent = failure.error instanceof PermanentFailure;
    this.performer.logFailure(attempt, failure.error, permanent || attempt.run.attempt >= type.attempts);
    // BullMQ keeps the message in Redis, so it gets the code alone.
    throw new (permanent ? this.library.UnrecoverableError : Error)(errorCodeOf(failure.error));
  }
}

function runOf(job: BullMq.Job, type: JobType): ClaimedRun {
  return {
    id: String(job.id).replace(/^keelson-(\d+).*/, '$1'),
    token: '',
    type: type.name,
    payload: job.data as unknown,
    attempt: job.attemptsMade + 1,
    maxAttempts: type.attempts,
  };
}
