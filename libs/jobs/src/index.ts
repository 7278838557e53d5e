export { JobsModule } from './jobs.module.js';
export type { JobsOptions } from './jobs.options.js';

export type { JobContext, JobHandler } from './job-handler.js';
export type { JobOptions } from './job-type.js';
export { Job } from './job.decorator.js';
export { Jobs } from './jobs.service.js';
export type { EnqueueOptions } from './new-run.js';
export { PermanentFailure } from './worker/failure.js';
export { JobWorker } from './worker/job-worker.js';

export { JobRuns } from './admin/job-runs.js';
export { jobPermissions } from './admin/jobs.controller.js';

export { nextCronTime } from './schedules/cron.js';
export { Durable, type DurableOptions } from './schedules/durable.decorator.js';
export { Tick } from './schedules/tick.js';

export { jobsMigration } from './migrations/create-job-tables.js';
export { JobStore } from './store/job-store.js';
export { jobsSchema } from './store/postgres/schema.js';
export type * from './store/records.js';
