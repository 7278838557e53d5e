import { z } from 'zod';
import type { CronPreviewJson } from './api.js';

const instant = z.iso.datetime();
const relation = z.object({ id: z.uuid(), label: z.string() });
const choice = z.object({ value: z.string(), label: z.string() });
const usage = z.object({ used: z.int(), limit: z.int().nullable() });

export const runAnswer = z
  .looseObject({
    id: z.uuid(),
    at: instant,
    result: z.enum(['queued', 'running', 'succeeded', 'failed', 'skipped']),
    script: relation,
    runAs: z.string(),
    requestId: z.string().nullable(),
    statusCode: z.int().nullable(),
    durationMs: z.int().nullable(),
    error: z.string().nullable(),
  })
  .describe('A record of /_keelson/script-runs');

export const runsAnswer = z.object({ items: z.array(runAnswer), nextCursor: z.string().nullable() });

export const schedulerAnswer = z.object({
  tasks: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      hint: z.string().optional(),
      permission: z.string(),
      allowed: z.boolean(),
      params: z.array(z.looseObject({}).describe('A field, as in /_keelson/meta')),
    }),
  ),
  eventSources: z.array(choice.extend({ transitions: z.array(choice) })),
  schedules: usage,
  monthlyRuns: usage,
});

export const previewAnswer = z.object({
  cron: z.string(),
  timeZone: z.string(),
  words: z.string(),
  times: z.array(instant),
}) satisfies z.ZodType<CronPreviewJson>;
