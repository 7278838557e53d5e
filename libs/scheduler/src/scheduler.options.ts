import { z } from 'zod';

export interface SchedulerOptions {
  /** How long the log keeps a success. One hour by default. */
  keepSucceededMs?: number;
  /** How long it keeps a run that failed or was skipped. Three days by default. */
  keepFailedMs?: number;
  /** How late a schedule may start before its time counts as missed. One minute by default. */
  graceMs?: number;
  /** Lets scripts call HTTP endpoints. Without it, they can call none. */
  http?: {
    /** Exact names, with the port unless it is the scheme's own: `hooks.example.com`, `erp.internal:8443`. */
    hosts: string[];
    /** Signs each body. 32 or more random characters, which the endpoints also hold. */
    secret: string;
    /** Ten seconds by default. */
    timeoutMs?: number;
  };
}

export const SCHEDULER_OPTIONS = Symbol('SchedulerOptions');

const HOUR_MS = 3_600_000;

const host = z
  .string()
  .toLowerCase()
  .regex(/^([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?$/, 'must be a host such as "hooks.example.com:8443"');

export const schedulerOptions = z.strictObject({
  keepSucceededMs: z.int().min(0).default(HOUR_MS),
  keepFailedMs: z
    .int()
    .min(0)
    .default(72 * HOUR_MS),
  graceMs: z.int().min(5000).default(60_000),
  http: z
    .strictObject({
      hosts: z.array(host),
      secret: z.string().min(32),
      timeoutMs: z.int().min(1).max(300_000).default(10_000),
    })
    .optional(),
});

export type SchedulerSettings = z.output<typeof schedulerOptions>;
