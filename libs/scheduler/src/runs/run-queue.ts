import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock } from 'keelson/core';
import { Jobs } from 'keelson/jobs';
import { type NewRun, RunLog } from './run-log.js';
import { RunProgress } from './run-progress.js';
import { RunScript } from './run-script.job.js';
import type { ScriptRun } from './script-run.entity.js';

/** Keeps an insert within PostgreSQL's limit on parameters. */
const RUNS_IN_A_STATEMENT = 500;

/** Logs runs and queues their jobs, both in the caller's unit of work. */
@Injectable()
export class RunQueue {
  constructor(
    private readonly jobs: Jobs,
    private readonly log: RunLog,
    private readonly progress: RunProgress,
    private readonly clock: Clock,
  ) {}

  /** Returns the run's id. */
  async start(run: NewRun): Promise<string> {
    return (await this.startMany([run]))[0] as string;
  }

  async startMany(given: readonly NewRun[]): Promise<string[]> {
    const runs = given.map((run) => ({ ...run, id: randomUUID() }));
    for (let from = 0; from < runs.length; from += RUNS_IN_A_STATEMENT) {
      const some = runs.slice(from, from + RUNS_IN_A_STATEMENT);
      const jobIds = await this.jobs.enqueueMany(
        RunScript,
        some.map(({ id }) => ({ payload: { runId: id } })),
      );
      await this.log.add(some.map((run, index) => ({ ...run, jobId: jobIds[index] })));
    }
    return runs.map(({ id }) => id);
  }

  /** Goes on with a run that has stopped, from its current step. A wait that has not passed is kept. */
  async resume(run: ScriptRun): Promise<void> {
    const waitMs = run.attempts === 0 ? Math.max(0, Number(run.continuesAt) - Number(this.clock.now())) : 0;
    await this.progress.queue(run, { outdated: false }, waitMs, (delayMs) =>
      this.jobs.enqueue(RunScript, { runId: run.id }, { delayMs }),
    );
  }
}
