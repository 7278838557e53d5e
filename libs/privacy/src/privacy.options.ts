import type { Actor } from 'keelson/core';
import { z } from 'zod';
import type { PersonRef } from './api.js';

/** What `@Sensitive()` does not say about a model. */
export interface ModelPolicy {
  /** For a model that is not `@Sensitive()`: the property of the relation to the person whom a record is about. */
  subject?: string;
  /** For the app's users: the property with the name that the audit trail shows. */
  userName?: string;
  /** Whether an erasure deletes the person's records of this model, or only blanks their personal fields. */
  onErasure?: 'delete' | 'blank';
  /** Personal fields that an erasure must leave. The message `privacy.keep.<Model>` says why. */
  keep?: string[];
}

export interface RetentionOptions {
  /** By model: how long after the date in a property a record goes. A person is erased; other records are deleted. */
  records?: Record<string, { from: string; days: number }>;
  /** By model, and `*` for all the others: how many days audit entries are kept. */
  trail?: Record<string, number>;
}

export type SelfHook = (actor: Actor) => PersonRef | undefined;

export interface PrivacyOptions {
  /** By model name. */
  models?: Record<string, ModelPolicy>;
  /** Nothing expires until this says so. */
  retention?: RetentionOptions;
  /** The record of the person who is signed in, for their own access report. */
  self?: SelfHook;
  /** The overview counts an export of this many rows as large. 500 unless told. */
  largeExportRows?: number;
}

export const PRIVACY_OPTIONS = Symbol('PrivacyOptions');

const days = z.int().min(1).max(100_000);

const modelPolicy = z.strictObject({
  subject: z.string().optional(),
  userName: z.string().optional(),
  onErasure: z.enum(['delete', 'blank']).optional(),
  keep: z.array(z.string()).optional(),
});

export const privacyOptions = z.strictObject({
  models: z.record(z.string(), modelPolicy).default({}),
  retention: z
    .strictObject({
      records: z.record(z.string(), z.strictObject({ from: z.string(), days })).default({}),
      trail: z.record(z.string(), days).default({}),
    })
    .prefault({}),
  self: z.custom<SelfHook>((value) => typeof value === 'function', 'must be a function').optional(),
  largeExportRows: z.int().min(1).default(500),
});

export type PrivacySettings = z.output<typeof privacyOptions>;
