import { Inject, Injectable } from '@nestjs/common';
import { Clock, Contributes, serviceActor, UnitOfWork } from 'keelson/core';
import { JobRegistry } from '../job-registry.js';
import type { JobType } from '../job-type.js';
import { Jobs } from '../jobs.service.js';
import { JobStore } from '../store/job-store.js';
import type { StoredSchedule } from '../store/records.js';
import { nextRunAfter } from './next-run.js';
import { Tick } from './tick.js';

/** Stores the schedules that jobs declare, and triggers each job when its stored time has come. */
@Injectable()
@Contributes(Tick)
export class CodeSchedules implements Tick {
  readonly name = 'Job scheduling';
  readonly everyMs = 1000;
  private declared = false;

  constructor(
    @Inject(JobStore) private readonly store: JobStore,
    private readonly registry: JobRegistry,
    private readonly jobs: Jobs,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async tick(): Promise<void> {
    const types = this.registry.types.filter((type) => type.schedule);
    if (types.length === 0) return;
    if (!this.declared) for (const type of types) await this.store.declareSchedule(this.firstTime(type));
    this.declared = true;

    const now = this.clock.now();
    for (const schedule of await this.store.schedules()) {
      const due = schedule.nextRunAt !== null && schedule.nextRunAt <= now;
      if (due && types.some((type) => type.name === schedule.name)) await this.fire(schedule, now);
    }
  }

  /** The new time and the run commit together, so a due time fires once however many processes see it. */
  private fire(schedule: StoredSchedule, now: Date): Promise<void> {
    return this.unit.run({ actor: serviceActor(`job:${schedule.name}`, 'job') }, async () => {
      const next = nextRunAfter(schedule, now);
      if (next && (await this.store.advanceSchedule(schedule.name, next, now)))
        await this.jobs.trigger(schedule.name);
    });
  }

  private firstTime({ name, schedule }: JobType): StoredSchedule {
    const rule: { everyMs?: number; cron?: string; timeZone?: string } =
      typeof schedule === 'object' ? schedule : {};
    const { everyMs = null, cron = null, timeZone = null } = rule;
    const stored = { name, everyMs, cron, timeZone, nextRunAt: null };
    return { ...stored, nextRunAt: nextRunAfter(stored, this.clock.now()) };
  }
}
