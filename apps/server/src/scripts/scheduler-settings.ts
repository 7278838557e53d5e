import { SetupError } from 'keelson/core';
import type { SchedulerOptions } from 'keelson/scheduler';
import { z } from 'zod';
import { commaList, wholeNumber } from '../setting-types.js';

export const schedulerEnvironment = {
  KEELSON_SCRIPT_HOSTS: commaList(z.string()).default([]),
  KEELSON_SCRIPT_SECRET: z.string().min(32, 'must be 32 or more random characters').optional(),
  KEELSON_MAX_SCHEDULES: wholeNumber(0, 1_000_000).optional(),
  KEELSON_MAX_MONTHLY_RUNS: wholeNumber(0, 1_000_000_000).optional(),
};

type SchedulerSettings = z.output<z.ZodObject<typeof schedulerEnvironment>>;

export function schedulerOptions(settings: SchedulerSettings): SchedulerOptions {
  const { KEELSON_SCRIPT_HOSTS: hosts, KEELSON_SCRIPT_SECRET: secret } = settings;
  if (hosts.length === 0) return {};
  if (!secret)
    throw new SetupError('Bad setting: KEELSON_SCRIPT_SECRET: it is required with KEELSON_SCRIPT_HOSTS');
  return { http: { hosts, secret } };
}
