import { Get, HttpCode, Param, Post } from '@nestjs/common';
import {
  type Actor,
  CurrentActor,
  Describe,
  JsonBody,
  type ListJson,
  Permission,
  Problem,
  QueryInput,
} from 'keelson/core';
import { z } from 'zod';
import { listOf } from '../../../core/src/api.js';
import { KeelsonController, listLimits, pageOf } from '../../../core/src/internal.js';
import {
  type ActResultJson,
  actResultSchema,
  type JobsOverviewJson,
  overviewSchema,
  type RunDetailJson,
  runDetailSchema,
  type RunJson,
  runSchema,
  runState,
} from '../api.js';
import { actText, isRunId, JobRuns } from './job-runs.js';

export const jobPermissions = { read: 'job.read', manage: 'job.manage' } as const;

const runsQuery = z.strictObject({
  'filter[state][eq]': runState.optional(),
  'filter[type][eq]': z.string().optional(),
  limit: z.coerce.number().int().min(1).max(listLimits.page).default(listLimits.defaultPage),
  cursor: z.string().refine(isRunId, 'cursor').optional(),
});
const actBody = z.strictObject({ reason: actText });
type ActBody = z.output<typeof actBody>;

@KeelsonController('jobs')
export class JobsController {
  constructor(private readonly runs: JobRuns) {}

  @Get()
  @Permission(jobPermissions.read)
  @Describe('The state of the queue: counts, job types, schedules, workers and consumers', overviewSchema)
  overview(): Promise<JobsOverviewJson> {
    return this.runs.overview();
  }

  @Get('runs')
  @Permission(jobPermissions.read)
  @Describe('Runs, newest first', listOf(runSchema))
  async list(@QueryInput(runsQuery) query: z.output<typeof runsQuery>): Promise<ListJson<RunJson>> {
    const { 'filter[state][eq]': state, 'filter[type][eq]': type, limit, cursor } = query;
    return pageOf(await this.runs.list({ state, type, before: cursor, limit: limit + 1 }), limit);
  }

  @Get('runs/:id')
  @Permission(jobPermissions.read)
  @Describe('One run, with its retries and cancellations', runDetailSchema)
  async find(@Param('id') id: string): Promise<RunDetailJson> {
    const run = await this.runs.find(id);
    if (!run) throw Problem.notFound();
    return run;
  }

  @Post('runs/:id/retry')
  @HttpCode(200)
  @Permission(jobPermissions.manage)
  @Describe('Give a failed run, or one that needs review, one more attempt', actResultSchema)
  async retry(
    @Param('id') id: string,
    @JsonBody(actBody) body: ActBody,
    @CurrentActor() actor: Actor,
  ): Promise<ActResultJson> {
    return { changed: await this.runs.retry(id, { by: actor.name, reason: body.reason }) };
  }

  @Post('runs/:id/cancel')
  @HttpCode(200)
  @Permission(jobPermissions.manage)
  @Describe('Cancel a queued run', actResultSchema)
  async cancel(
    @Param('id') id: string,
    @JsonBody(actBody) body: ActBody,
    @CurrentActor() actor: Actor,
  ): Promise<ActResultJson> {
    return { changed: await this.runs.cancel(id, { by: actor.name, reason: body.reason }) };
  }
}
