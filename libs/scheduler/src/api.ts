import { z } from 'zod';
import {
  displayNamesSchema,
  anyRecordSchema,
  choiceSchema,
  fieldMetaSchema,
  instant,
  listOf,
  relationSchema,
} from '../../core/src/api.js';

export const runSources = ['manual', 'schedule', 'trigger'] as const;
export type RunSource = (typeof runSources)[number];

export const runResults = ['queued', 'running', 'succeeded', 'failed', 'skipped'] as const;
export type RunResult = (typeof runResults)[number];

/** Why a schedule or a trigger was switched off for its creator. */
export type OffReason = (typeof offReasons)[number];
export const offReasons = [
  'user_gone',
  'permission_gone',
  'task_gone',
  'run_limit',
  'changed_by_other',
] as const;

/** Why a run did not start, or did not finish. */
export type RunReason = (typeof runReasons)[number];
export const runReasons = [
  ...offReasons,
  'switched_off',
  'missed',
  'still_running',
  'timeout',
  'interrupted',
  'steps_changed',
  'records_gone',
] as const;

export const triggerEvents = ['created', 'changed', 'transitioned', 'deleted'] as const;
export type TriggerEvent = (typeof triggerEvents)[number];

export const MOST_STEPS = 20;
export const LONGEST_WAIT_SECONDS = 366 * 86_400;

/** An item of a script's `then`. */
export interface StepJson {
  waitSeconds?: number;
  task: string;
  params?: Record<string, unknown>;
  /** Runs the task once for each record that was found, or that fired the trigger. */
  forEach?: boolean;
}

/** What became of one step of a run. */
export type StepRunJson = z.infer<typeof stepRun>;
const stepRun = z.object({
  task: z.string(),
  result: z.enum(['pending', 'waiting', 'running', 'succeeded', 'failed', 'skipped']),
  at: instant.optional().describe('When it first started.'),
  attempts: z.int().optional(),
  requestId: z.string().optional(),
  statusCode: z.int().optional(),
  durationMs: z.int().optional(),
  found: z.int().optional().describe('How many records it handed to the later steps.'),
  done: z.int().optional().describe('With `forEach`, how many of the `total` records it is done with.'),
  total: z.int().optional(),
});

const relation = relationSchema.extend({ id: z.uuid() });

/** An entry of the run log. */
export type ScriptRunJson = z.infer<typeof runSchema>;
export const runSchema = anyRecordSchema
  .extend({
    id: z.uuid(),
    at: instant,
    result: z.enum(runResults),
    script: relation,
    source: z.enum(runSources),
    schedule: relation.nullable(),
    trigger: relation.nullable(),
    dueAt: instant.nullable().describe('The scheduled time that this run is for.'),
    runAs: z.string(),
    requestId: z.string().nullable(),
    statusCode: z.int().nullable(),
    durationMs: z.int().nullable(),
    attempts: z.int().describe('At the step that it has reached.'),
    steps: z.array(stepRun).describe('Empty until the run has started.'),
    continuesAt: instant.nullable().describe('When its last wait ends or ended.'),
    reason: z.enum(runReasons).nullable(),
    error: z.string().nullable(),
  })
  .describe('A record of /_keelson/script-runs');
export const runsSchema = listOf(runSchema);

const task = z.object({
  name: z.string(),
  label: z.string(),
  hint: z.string().optional(),
  permission: z.string(),
  allowed: z.boolean().describe('Whether the caller holds that permission.'),
  params: z.array(fieldMetaSchema),
  secrets: z.array(z.string()).describe('The parameters that can be written, and are read as a mask.'),
});
export type TaskJson = z.infer<typeof task>;

/** A resource whose events the caller can put a trigger on. */
export type EventSourceJson = z.infer<typeof eventSource>;
const eventSource = choiceSchema.extend({
  transitions: z.array(choiceSchema),
  fields: z.array(choiceSchema).describe('Those whose changes a trigger can wait for.'),
  searchable: z.boolean().describe('Whether `records.find` takes it.'),
});

const usage = z.object({ used: z.int(), limit: z.int().nullable().describe('Null when there is no cap.') });

/** `GET /_keelson/scheduler`. */
export type SchedulerJson = z.infer<typeof schedulerSchema>;
export const schedulerSchema = z.object({
  tasks: z.array(task),
  eventSources: z.array(eventSource),
  schedules: usage,
  monthlyRuns: usage,
  displayNames: displayNamesSchema,
});

/** `GET /_keelson/scheduler/preview`. */
export type CronPreviewJson = z.infer<typeof previewSchema>;
export const previewSchema = z.object({
  cron: z.string().describe('As it would be stored.'),
  timeZone: z.string(),
  words: z.string(),
  times: z.array(instant),
});
