import type { Type } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import type { Actor } from './actor/actor.js';
import type { KeyProvider } from './keys/key-provider.js';

export type ActorHook = (request: Request) => Actor | undefined | Promise<Actor | undefined>;

export const KEELSON_OPTIONS = Symbol('KeelsonOptions');

export const MIN_SECRET_LENGTH = 32;

const isFunction = (value: unknown): boolean => typeof value === 'function';

export const keelsonOptions = z.strictObject({
  /** Shown in the browser. */
  appName: z.string().min(1).default('Keelson'),
  /** 32 or more random characters. Encryption, the audit chain and signed cookies take their keys from it. */
  secret: z.string().min(MIN_SECRET_LENGTH).optional(),
  /** Former secrets, which still decrypt and verify. */
  oldSecrets: z.array(z.string().min(MIN_SECRET_LENGTH)).default([]),
  /** Gives the secrets, in place of `secret`. */
  keyProvider: z
    .custom<KeyProvider>(
      (value) => isFunction((value as Partial<KeyProvider> | null)?.secrets),
      'must have a method secrets()',
    )
    .optional(),
  /** The app's languages; the first is the default. */
  locales: z
    .array(z.string().regex(/^[a-z]{2,3}$/))
    .min(1)
    .default(['en', 'tr']),
  /** The modules whose routes Keelson governs, beside its own. All of them when left out. */
  modules: z.array(z.custom<Type>(isFunction, 'must be a module class')).optional(),
  /** Names the actor in an app that signs people in by itself. It runs after the app's guards. */
  actor: z.custom<ActorHook>(isFunction, 'must be a function').optional(),
  /** Set to `true` behind a pooler in transaction mode: named statements and `LISTEN` are then not used. */
  transactionPooling: z.boolean().default(false),
  /** How long a request or a job waits for a lock before it fails as `busy`. 3,000 by default. */
  lockTimeoutMs: z.int32().min(1).default(3000),
});

export type KeelsonOptions = z.input<typeof keelsonOptions>;
export type KeelsonSettings = z.output<typeof keelsonOptions>;
