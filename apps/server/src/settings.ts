import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkOptions, SetupError } from 'keelson/core';
import { z } from 'zod';
import { privacyEnvironment } from './privacy/privacy-settings.js';
import { operationsEnvironment } from './operations-settings.js';
import { schedulerEnvironment } from './scripts/scheduler-settings.js';
import { commaList, wholeNumber } from './setting-types.js';
import { signInEnvironment } from './users/sign-in-settings.js';

/** What this process is for: serving, working jobs, both, one command, or describing itself with no database. */
export type Role = 'all' | 'web' | 'worker' | 'command' | 'help';

const environment = z.object({
  NODE_ENV: z.string().default('development'),
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z
    .string()
    .regex(/^[\w.:-]+$/, 'must be an address or a host name')
    .default('127.0.0.1'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  KEELSON_POOL_SIZE: wholeNumber(1, 1000).default(10),
  KEELSON_TRANSACTION_POOLING: z.stringbool('must be true or false').default(false),
  KEELSON_JOB_SLOTS: wholeNumber(1, 1000).default(4),
  KEELSON_JOB_LEASE_SECONDS: wholeNumber(1, 3600).default(60),
  KEELSON_STDIN_TRIGGERS: z.stringbool('must be true or false').default(false),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
  KEELSON_MAIL_FROM: z.string().includes('@', 'must be an e-mail address').optional(),
  KEELSON_PDF_FONTS: commaList(z.string()).optional(),
  KEELSON_UNDO_DAYS: wholeNumber(0, 3650).default(30),
  KEELSON_MCP: z.enum(['off', 'read', 'write'], 'must be off, read or write').default('off'),
  KEELSON_DATA_DIR: z.string().default('.data'),
  KEELSON_SECRET: z.string().min(32, 'must be 32 or more random characters').optional(),
  KEELSON_OLD_SECRETS: commaList(
    z.string().min(32, 'must be 32 or more characters. If a secret has a comma, use KEELSON_SECRET_FILE'),
  ).optional(),
  KEELSON_SECRET_FILE: z.string().optional(),
  ...operationsEnvironment,
  ...signInEnvironment,
  ...privacyEnvironment,
  ...schedulerEnvironment,
});

export type Settings = z.output<typeof environment> & { role: Role };

export const SETTINGS = Symbol('Settings');

/** Reads the environment, and stops with the name of each setting that is wrong. Empty counts as not set. */
export function readSettings(env: Record<string, string | undefined>, role: Role): Settings {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  const settings = checkOptions('Bad setting', environment, given);
  if (settings.NODE_ENV === 'production') {
    const sender = settings.SMTP_URL ? (['KEELSON_MAIL_FROM'] as const) : [];
    const key = settings.KEELSON_SECRET_FILE ? [] : (['KEELSON_SECRET'] as const);
    const missing = (['DATABASE_URL', ...key, ...sender] as const).filter((name) => !settings[name]);
    SetupError.throwIfAny(
      missing.map((name) => `Bad setting: ${name}: it is required when NODE_ENV is production`),
    );
  }
  if (settings.KEELSON_SECRET && settings.KEELSON_SECRET_FILE)
    throw new SetupError('Bad setting: KEELSON_SECRET_FILE: set either it or KEELSON_SECRET, not both');
  if (!settings.KEELSON_SECRET_FILE)
    settings.KEELSON_SECRET ??= role === 'help' ? newSecret() : keptSecret(settings.KEELSON_DATA_DIR);
  return { ...settings, role };
}

function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Data is encrypted and signed with the secret, so a generated one has to outlive the process. */
function keptSecret(dataDir: string): string {
  const file = join(dataDir, 'secret');
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) writeFileSync(file, newSecret(), { flag: 'wx', mode: 0o600 });
  } catch (error) {
    const { message } = error as Error;
    if (!existsSync(file))
      throw new SetupError(`Bad setting: KEELSON_DATA_DIR: the folder cannot be used (${message})`);
  }
  return readFileSync(file, 'utf8').trim();
}
