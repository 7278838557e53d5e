import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import { Clock, Directory, Extensions, serviceActor, SetupError, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import { FeedStatus } from '../../../audit/src/internal.js';
import { displayNamesOf, parseInput } from '../../../core/src/internal.js';
import type { JobsOverviewJson, RunDetailJson, RunJson } from '../api.js';
import { JobRegistry } from '../job-registry.js';
import { JobStore } from '../store/job-store.js';
import type { Act, Run, RunFilter } from '../store/records.js';
import { overviewOf } from './overview.js';

export const actText = z.string().trim().min(1).max(300);
/** Who acts on a run, and why. */
const actDetails = z.object({ by: actText, reason: actText });
export type ActDetails = z.input<typeof actDetails>;

export function isRunId(id: string): boolean {
  return /^[1-9]\d{0,17}$/.test(id);
}

/** Reads the queue, and retries or cancels runs for a user. It checks no permission, and never shows a payload. */
@Injectable()
export class JobRuns implements OnModuleInit {
  private trail: AuditTrail;

  constructor(
    @Inject(JobStore) private readonly store: JobStore,
    private readonly registry: JobRegistry,
    private readonly extensions: Extensions,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    const trail = this.extensions.optional(AuditTrail);
    if (!trail)
      throw new SetupError('JobsModule logs who retries and cancels runs. Import AuditModule.forRoot().');
    this.trail = trail;
  }

  async overview(): Promise<JobsOverviewJson> {
    const consumers = (await this.extensions.optional(FeedStatus)?.list()) ?? [];
    return { ...(await this.queueOverview()), consumers };
  }

  /** @internal */
  async queueOverview(): Promise<Omit<JobsOverviewJson, 'consumers'>> {
    const tallies = await this.store.tallies();
    const schedules = await this.store.schedules();
    const workers = await this.store.workers();
    return overviewOf(this.registry.types, { tallies, schedules, workers }, this.clock.now());
  }

  async find(id: string): Promise<RunDetailJson | null> {
    const run = isRunId(id) ? await this.store.find(id) : null;
    if (!run) return null;
    const acts = await this.store.acts(id);
    return {
      ...toJson(run),
      acts: acts.map((act) => ({ ...act, at: act.at.toISOString() })),
      displayNames: await displayNamesOf(
        this.extensions.optional(Directory),
        acts.map(({ by }) => by),
      ),
    };
  }

  /** Newest first, 50 by default. */
  async list(filter: Partial<RunFilter> = {}): Promise<RunJson[]> {
    return (await this.store.list({ ...filter, limit: filter.limit ?? 50 })).map(toJson);
  }

  /** Gives a `failed` or `needs_review` run exactly one more attempt. Returns false for any other. */
  retry(id: string, details: ActDetails): Promise<boolean> {
    return this.act('retry', id, details);
  }

  /** Cancels a `queued` run. Returns false for any other. */
  cancel(id: string, details: ActDetails): Promise<boolean> {
    return this.act('cancel', id, details);
  }

  private async act(act: Act['act'], runId: string, details: ActDetails): Promise<boolean> {
    const { by, reason } = parseInput(actDetails, details);
    if (!isRunId(runId)) return false;
    return this.unit.join({ actor: serviceActor(by) }, async () => {
      const recorded = await this.store.act({ act, runId, by, reason, at: this.clock.now() });
      if (!recorded) return false;
      const details = { type: recorded.type };
      this.trail.record({
        kind: 'action',
        action: `job.${act}`,
        model: 'JobRun',
        record: runId,
        reason,
        details,
      });
      return true;
    });
  }
}

function toJson(run: Run): RunJson {
  return {
    ...run,
    createdAt: run.createdAt.toISOString(),
    dueAt: run.dueAt.toISOString(),
    startedAt: run.startedAt?.toISOString() ?? null,
    endedAt: run.endedAt?.toISOString() ?? null,
  };
}
