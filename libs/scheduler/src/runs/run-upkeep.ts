import { Inject, Injectable } from '@nestjs/common';
import { Clock, Contributes, serviceActor, sql, UnitOfWork } from 'keelson/core';
import { JobRuns, Tick } from 'keelson/jobs';
import { SCHEDULER_OPTIONS, type SchedulerSettings } from '../scheduler.options.js';
import { TriggerChains } from '../triggers/trigger-chains.js';
import { RunLog } from './run-log.js';

const OLDEST_UNFINISHED = 100;

/** Deletes old entries of the run log, and fails runs whose jobs are gone. */
@Injectable()
@Contributes(Tick)
export class RunUpkeep implements Tick {
  readonly name = 'Run log upkeep';
  readonly everyMs = 30_000;

  constructor(
    @Inject(SCHEDULER_OPTIONS) private readonly options: SchedulerSettings,
    private readonly log: RunLog,
    private readonly chains: TriggerChains,
    private readonly jobRuns: JobRuns,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async tick(): Promise<void> {
    const unfinished = await this.unit.read<{ id: string; jobId: string }>(sql`
      SELECT id, job_id AS "jobId" FROM keelson_script_runs WHERE result IN ('queued', 'running')
        AND (continues_at IS NULL OR continues_at <= ${this.clock.now()})
      ORDER BY at LIMIT ${OLDEST_UNFINISHED}`);
    const actor = serviceActor('scheduler');
    for (const { id, jobId } of unfinished) {
      if (!(await this.isAlive(jobId))) await this.unit.run({ actor }, () => this.close(id, jobId));
    }
    await this.unit.run({ actor }, () => this.forget());
    await this.unit.run({ actor }, () => this.chains.forget());
  }

  private async isAlive(jobId: string): Promise<boolean> {
    const state = (await this.jobRuns.find(jobId))?.state;
    return state === 'queued' || state === 'running';
  }

  /** A run whose job was cancelled or gave up would otherwise block its schedule for ever. */
  private async close(id: string, jobId: string): Promise<void> {
    const run = await this.log.findUnfinished(id, jobId);
    if (run) await this.log.finish(run, { result: 'failed', reason: 'interrupted' });
  }

  /** The last finished run of each schedule, each trigger and each script's manual runs is always kept. */
  private async forget(): Promise<void> {
    const ago = (ms: number): Date => new Date(this.clock.now().getTime() - ms);
    await this.unit.query(sql`
      DELETE FROM keelson_script_runs WHERE id IN (
        SELECT id FROM (
          SELECT id, greatest(at, continues_at) AS last_at, result,
            row_number() OVER (PARTITION BY script_id, schedule_id, trigger_id ORDER BY at DESC) AS place
          FROM keelson_script_runs WHERE result NOT IN ('queued', 'running')
        ) AS finished
        WHERE place > 1 AND last_at < CASE result
          WHEN 'succeeded' THEN ${ago(this.options.keepSucceededMs)}::timestamptz
          ELSE ${ago(this.options.keepFailedMs)}::timestamptz END
      )`);
  }
}
