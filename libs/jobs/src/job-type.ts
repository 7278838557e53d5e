import { checkOptions } from 'keelson/core';
import { z } from 'zod';
import { cronFault } from './schedules/cron.js';
import type { RunPolicy } from './store/records.js';
import { LONGEST_RETRY_DELAY_MS } from './worker/backoff.js';

export type JobType = z.output<typeof jobOptions> & { attempts: number; concurrency: number };

export const DEFAULT_ATTEMPTS = 5;

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** At the longest retry delay, this many attempts outlast a week without Redis. */
const HAND_OFF_ATTEMPTS = 1500;

const cronRule = z.strictObject({ cron: z.string(), timeZone: z.string().optional() });
const jobOptions = z
  .strictObject({
    name: z.string().regex(/^[\w.-]{1,100}$/, 'Use 1 to 100 letters, digits, dots, dashes and underscores'),
    /** Total attempts. 5 by default; 1 for a job that is scheduled or not repeatable. */
    attempts: z.int32().min(1).optional(),
    /** The wait after the first failure, 1 second by default. It doubles each time, up to ten minutes. */
    retryDelayMs: z.int().min(0).max(LONGEST_RETRY_DELAY_MS).default(1000),
    /** Ten minutes by default. */
    timeoutMs: z.int().min(1).max(LONGEST_TIMER_MS).default(600_000),
    /** The most runs of this type that one worker holds at once. By default all its slots, or 1 with a pause. */
    concurrency: z.int().min(1).optional(),
    /** How long a worker waits after a run of this type before another takes its place. */
    pauseMs: z.int().min(0).max(LONGEST_TIMER_MS).default(0),
    /** Commits the handler's writes and the run's success in one transaction, so those writes happen once. */
    atomic: z.boolean().default(false),
    /** If false, an attempt whose outcome is unknown leaves the run in `needs_review` for a person. */
    repeatable: z.boolean().default(true),
    /**
     * Lets the job be triggered, and keeps its runs from overlapping in any process. `'manual'` runs only when
     * triggered. A cron has five fields, and is UTC unless it names a time zone.
     */
    schedule: z
      .union([z.literal('manual'), z.strictObject({ everyMs: z.int().min(1000) }), cronRule])
      .optional(),
    /** Hands each run to the BullMQ queue of this name, once the unit that enqueued it has committed. */
    bullmq: z.strictObject({ queue: z.string().regex(/^[\w.-]+$/) }).optional(),
  })
  .superRefine(({ schedule, bullmq, atomic, repeatable, pauseMs }, context) => {
    const fault =
      typeof schedule === 'object' && 'cron' in schedule && cronFault(schedule.cron, schedule.timeZone);
    if (fault) context.addIssue({ code: 'custom', path: ['schedule'], message: fault.replaceAll('_', ' ') });
    if (bullmq && (schedule || atomic || !repeatable || pauseMs > 0)) {
      const message = 'BullMQ cannot keep the promises of schedule, atomic, pauseMs or repeatable: false';
      context.addIssue({ code: 'custom', path: ['bullmq'], message });
    }
  });
export type JobOptions = Omit<z.input<typeof jobOptions>, 'name'>;

export function jobType(name: string, options: JobOptions = {}, owner = `@Job('${name}')`): JobType {
  const data = checkOptions(owner, jobOptions, { ...options, name });
  return {
    ...data,
    attempts: data.attempts ?? (data.schedule || !data.repeatable ? 1 : DEFAULT_ATTEMPTS),
    concurrency: data.concurrency ?? (data.pauseMs > 0 ? 1 : Infinity),
  };
}

export function policyOf(type: JobType): RunPolicy {
  return {
    type: type.name,
    // BullMQ counts the type's own attempts. These are only for forwarding the run to Redis.
    maxAttempts: type.bullmq ? HAND_OFF_ATTEMPTS : type.attempts,
    repeatable: type.repeatable,
    exclusive: type.schedule !== undefined,
  };
}
