import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { SchedulerRegistry } from '@nestjs/schedule';
import { Catalog, contribute, MenuEntry, Migration } from 'keelson/core';
import { FeedHost } from '../../audit/src/internal.js';
import { configurable, contributeFrom } from '../../core/src/internal.js';
import { JobMetrics } from './admin/job-metrics.js';
import { JobRuns } from './admin/job-runs.js';
import { jobPermissions, JobsController } from './admin/jobs.controller.js';
import { ReasonEraser } from './admin/reason-eraser.js';
import { BullMqBridge } from './bullmq/bullmq-bridge.js';
import { JobRegistry } from './job-registry.js';
import { JOBS_OPTIONS, type JobsOptions, jobsOptions, type JobsSettings } from './jobs.options.js';
import { Jobs } from './jobs.service.js';
import { jobsMessages } from './messages.js';
import { jobsMigration } from './migrations/create-job-tables.js';
import { Retention } from './retention.js';
import { CodeSchedules } from './schedules/code-schedules.js';
import { StdinTriggers } from './schedules/stdin-triggers.js';
import { Ticker } from './schedules/ticker.js';
import { TriggerCommand } from './schedules/trigger.command.js';
import { JobStore } from './store/job-store.js';
import { storeProvider } from './store/store.provider.js';
import { JobWorker } from './worker/job-worker.js';
import { Performer } from './worker/performer.js';
import { UnservedWarning } from './worker/unserved-warning.js';
import { Wakeups } from './worker/wakeups.js';

/** A durable queue in the app's own database, with workers and schedules. */
@Module({
  imports: [DiscoveryModule],
  controllers: [JobsController],
  providers: [
    storeProvider,
    JobRegistry,
    Jobs,
    JobRuns,
    JobMetrics,
    ReasonEraser,
    JobWorker,
    { provide: FeedHost, useExisting: JobWorker },
    Performer,
    Wakeups,
    UnservedWarning,
    BullMqBridge,
    // A registry of our own: importing ScheduleModule a second time would fire an app's own @Cron methods twice.
    SchedulerRegistry,
    Ticker,
    CodeSchedules,
    Retention,
    StdinTriggers,
    TriggerCommand,
    contribute(Catalog, jobsMessages),
    contribute(MenuEntry, {
      name: 'jobs',
      path: '/jobs',
      section: 'admin',
      icon: 'activity',
      order: 320,
      permission: jobPermissions.read,
    }),
    contributeFrom(Migration, [JOBS_OPTIONS], ({ store, tablePrefix }: JobsSettings) =>
      store === 'postgres' ? [jobsMigration(tablePrefix)] : [],
    ),
  ],
  exports: [Jobs, JobRuns, JobWorker, JobStore],
})
export class JobsModule extends configurable<JobsOptions>(JOBS_OPTIONS, jobsOptions) {}
