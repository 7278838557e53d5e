// The responses of the jobs routes. Payloads are never part of them.
import { z } from 'zod';
import { consumerSchema } from '../../audit/src/api.js';
import { displayNamesSchema, instant } from '../../core/src/api.js';

export const runState = z.enum(['queued', 'running', 'succeeded', 'failed', 'needs_review', 'cancelled']);
export type RunState = z.infer<typeof runState>;

const progress = z.object({ done: z.number(), total: z.number().nullable() });
export type Progress = z.infer<typeof progress>;

export const runSchema = z.object({
  id: z.string(),
  type: z.string(),
  state: runState,
  priority: z.int(),
  attempts: z.int(),
  maxAttempts: z.int(),
  errorCode: z.string().nullable().describe('The code of the last failed attempt. Details are in the log.'),
  progress: progress.nullable(),
  worker: z.string().nullable().describe('The worker that holds the run, or held it last.'),
  createdAt: instant,
  dueAt: instant,
  startedAt: instant.nullable(),
  endedAt: instant.nullable(),
});
export type RunJson = z.infer<typeof runSchema>;

/** A person's retry or cancellation. It is kept after its run is deleted. */
export type ActJson = z.infer<typeof act>;
const act = z.object({
  runId: z.string(),
  type: z.string(),
  act: z.enum(['retry', 'cancel']),
  by: z.string(),
  reason: z.string(),
  at: instant,
});

/** `GET /_keelson/jobs/runs/:id` */
export type RunDetailJson = z.infer<typeof runDetailSchema>;
export const runDetailSchema = runSchema.extend({ acts: z.array(act), displayNames: displayNamesSchema });

/** `POST /_keelson/jobs/runs/:id/retry` and `…/cancel` */
export type ActResultJson = z.infer<typeof actResultSchema>;
export const actResultSchema = z.object({
  changed: z.boolean().describe('False if there is no such run in a state that allows it.'),
});

const counts = z.record(runState, z.int());

const jobType = z.object({
  name: z.string(),
  state: z.enum(['running', 'waiting', 'idle']),
  served: z.boolean().describe('Whether a live worker takes runs of this type.'),
  counts,
  runs: z.int().describe('Attempts started, those of deleted runs included.'),
  failures: z.int().describe('Attempts failed, those of deleted runs included.'),
  lastStartedAt: instant.nullable(),
  lastEndedAt: instant.nullable(),
  lastErrorCode: z.string().nullable(),
  oldestWaitingSeconds: z.number().nullable(),
});
export type JobTypeJson = z.infer<typeof jobType>;

const schedule = z.object({
  name: z.string(),
  everyMs: z.number().nullable(),
  cron: z.string().nullable(),
  timeZone: z.string().nullable(),
  nextRunAt: instant.nullable().describe('Null for a job that only runs when it is triggered.'),
  declared: z.boolean().describe('False once the job has been removed from the code.'),
});
export type ScheduleJson = z.infer<typeof schedule>;

const worker = z.object({
  id: z.string(),
  types: z.array(z.string()),
  slots: z.int(),
  busy: z.int(),
  live: z.boolean(),
  startedAt: instant,
  seenAt: instant,
});
export type WorkerJson = z.infer<typeof worker>;

/** `GET /_keelson/jobs` */
export type JobsOverviewJson = z.infer<typeof overviewSchema>;
export const overviewSchema = z.object({
  oldestWaitingSeconds: z.number().nullable().describe('Of the oldest due run; null when none waits.'),
  counts,
  types: z.array(jobType),
  schedules: z.array(schedule),
  workers: z.array(worker),
  consumers: z.array(consumerSchema).describe('Of the change feed.'),
});
