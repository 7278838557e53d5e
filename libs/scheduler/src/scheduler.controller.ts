import { Get } from '@nestjs/common';
import {
  Clock,
  Describe,
  Directory,
  Extensions,
  Permission,
  QueryInput,
  Resources,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { z } from 'zod';
import { displayNamesOf, KeelsonController } from '../../core/src/internal.js';
import { type CronPreviewJson, previewSchema, type SchedulerJson, schedulerSchema } from './api.js';
import { Usage } from './limits/usage.js';
import { schedulerPermissions } from './permissions.js';
import { previewCron } from './schedules/cron-preview.js';
import { describeTask } from './tasks/describe-task.js';
import { Tasks } from './tasks/tasks.js';
import { describeEventSource, isEventSource } from './triggers/event-sources.js';

const previewQuery = z.strictObject({
  cron: z.string().max(200),
  timeZone: z.string().max(100).default('UTC'),
});

/** What the scheduler's forms need beside the records. */
@KeelsonController('scheduler')
@Permission(schedulerPermissions.read)
export class SchedulerController {
  constructor(
    private readonly tasks: Tasks,
    private readonly usage: Usage,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly extensions: Extensions,
  ) {}

  @Get()
  @Describe(
    'The tasks, the events that can fire a trigger, and how much of the limits is used',
    schedulerSchema,
  )
  async describe(): Promise<SchedulerJson> {
    const { call } = this.unit;
    return {
      tasks: this.tasks.all.map((task) => describeTask(task, call, this.translator)),
      eventSources: this.resources.all
        .filter((resource) => isEventSource(resource, call.actor))
        .map((resource) => describeEventSource(resource, call, this.translator)),
      ...(await this.usage.describe()),
      displayNames: await this.displayNames(),
    };
  }

  @Get('preview')
  @Describe('A cron as it would be stored, in words, and its next times', previewSchema)
  preview(@QueryInput(previewQuery) rule: z.output<typeof previewQuery>): Promise<CronPreviewJson> {
    return previewCron(rule, this.clock.now(), this.translator, this.unit.call.locale);
  }

  private async displayNames(): Promise<Record<string, string>> {
    const users = await this.unit.read<{ name: string }>(`
      SELECT updated_by AS name FROM keelson_scripts
      UNION SELECT unnest(ARRAY[updated_by, run_as]) FROM keelson_schedules
      UNION SELECT unnest(ARRAY[updated_by, run_as]) FROM keelson_triggers
      UNION SELECT DISTINCT run_as FROM keelson_script_runs`);
    return displayNamesOf(
      this.extensions.optional(Directory),
      users.map(({ name }) => name),
    );
  }
}
