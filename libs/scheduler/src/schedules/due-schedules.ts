import { Inject, Injectable } from '@nestjs/common';
import { Clock, Contributes, hydrate, Models, serviceActor, sql, UnitOfWork } from 'keelson/core';
import { nextCronTime, Tick } from 'keelson/jobs';
import type { RunReason } from '../api.js';
import { RunLog } from '../runs/run-log.js';
import { RunQueue } from '../runs/run-queue.js';
import { SCHEDULER_OPTIONS, type SchedulerSettings } from '../scheduler.options.js';
import { Schedule } from './schedule.entity.js';

const actor = serviceActor('scheduler');

/** Starts the schedules whose time has come. */
@Injectable()
@Contributes(Tick)
export class DueSchedules implements Tick {
  readonly name = 'Script scheduling';
  readonly everyMs = 1000;

  constructor(
    @Inject(SCHEDULER_OPTIONS) private readonly options: SchedulerSettings,
    private readonly queue: RunQueue,
    private readonly log: RunLog,
    private readonly models: Models,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async tick(): Promise<void> {
    const now = this.clock.now();
    const due = await this.unit.read<{ id: string }>(
      sql`SELECT id FROM keelson_schedules WHERE enabled AND next_run_at <= ${now} ORDER BY next_run_at`,
    );
    for (const { id } of due) await this.unit.run({ actor }, () => this.fire(id, now));
  }

  /** The next time and the run commit together, so a due time fires once however many processes see it. */
  private async fire(id: string, now: Date): Promise<void> {
    const [row] = await this.unit.query(sql`
      SELECT * FROM keelson_schedules WHERE id = ${id} AND enabled AND next_run_at <= ${now}
      FOR NO KEY UPDATE SKIP LOCKED`);
    if (!row) return;
    const schedule = hydrate(this.models.of(Schedule), row);
    const { scriptId, runAsId, runAs, nextRunAt: dueAt, cron, timeZone } = schedule;
    await this.unit.query(
      sql`UPDATE keelson_schedules SET next_run_at = ${nextCronTime(cron, now, timeZone)} WHERE id = ${id}`,
    );

    const run = { source: 'schedule', scheduleId: id, scriptId, runAsId, runAs, dueAt } as const;
    const reason = await this.reasonToSkip(schedule, now);
    if (!reason) await this.queue.start(run);
    else for (const logged of await this.log.add([run])) await this.log.skip(logged, reason);
  }

  private async reasonToSkip(
    { id, nextRunAt, catchUp }: Schedule,
    now: Date,
  ): Promise<RunReason | undefined> {
    if (!catchUp && Number(now) - Number(nextRunAt) > this.options.graceMs) return 'missed';
    const unfinished = await this.unit.query(sql`
      SELECT FROM keelson_script_runs WHERE schedule_id = ${id} AND result IN ('queued', 'running') LIMIT 1`);
    return unfinished.length > 0 ? 'still_running' : undefined;
  }
}
