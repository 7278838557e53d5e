import { Masked, Problem } from 'keelson/core';
import { z } from 'zod';
import { parseInput } from '../../core/src/internal.js';
import type { NewRun } from './store/records.js';

const CENTURY_MS = 100 * 365 * 86_400_000;

const enqueueOptions = z.strictObject({
  /** The run does not start before this much time has passed. */
  delayMs: z.number().min(-CENTURY_MS).max(CENTURY_MS).optional(),
  /** Higher runs first. 0 by default. */
  priority: z.int32().optional(),
  /** While a run of the same type with this key is queued or running, its id is returned and nothing is added. */
  dedupeKey: z.string().min(1).max(300).optional(),
});
export type EnqueueOptions = z.input<typeof enqueueOptions>;

export function newRun(payload: unknown, options: EnqueueOptions, now: Date, maxBytes: number): NewRun {
  // Most runs have no options, and parsing even none is a third of Node's work for a batch.
  const checked = Object.keys(options).length > 0 ? parseInput(enqueueOptions, options) : options;
  const { delayMs = 0, priority = 0, dedupeKey = null } = checked;
  const json = toJson(payload);
  if (Buffer.byteLength(json) > maxBytes) throw new Problem(422, 'job_payload_too_large', { max: maxBytes });
  return { payload: json, priority, dedupeKey, dueAt: delayMs > 0 ? new Date(now.getTime() + delayMs) : now };
}

function toJson(payload: unknown): string {
  try {
    return JSON.stringify(payload, refuseLosses) ?? 'null';
  } catch (cause) {
    throw cause instanceof Problem ? cause : new Problem(500, 'job_payload_not_json', {}, { cause });
  }
}

/** JSON would quietly turn a masked value into its mask, a Map or Set into `{}` and NaN into null. */
function refuseLosses(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (this[key] instanceof Masked) {
    const cause = `"${key || 'The payload'}" is masked. Pass the record's id, and load it in the job.`;
    throw new Problem(500, 'job_payload_masked', {}, { cause });
  }
  if (
    value instanceof Map ||
    value instanceof Set ||
    (typeof value === 'number' && !Number.isFinite(value))
  ) {
    throw new TypeError(`"${key || 'The payload'}" would not survive as JSON.`);
  }
  return value;
}
