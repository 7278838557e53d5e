import { fileURLToPath } from 'node:url';
import type { OperationsOptions } from 'keelson/operations';
import { z } from 'zod';
import { addresses, wholeNumber } from './setting-types.js';

export const operationsEnvironment = {
  KEELSON_BASE_PATH: z
    .string()
    .regex(/^(\/[\w~-][\w.~-]*)*\/?$/, 'must be a path such as /hr')
    .transform((path) => path.replace(/\/$/, ''))
    .default(''),
  KEELSON_BUILD_ID: z
    .string()
    .regex(/^[\w.-]{1,64}$/, 'must be up to 64 of letters, digits, ".", "_" and "-"')
    .optional(),
  KEELSON_RATE_LIMIT: z
    .string()
    .regex(/^(off|[1-9]\d{0,8})$/, 'must be calls a minute, or off')
    .transform((text) => text !== 'off' && Number(text))
    .optional(),
  KEELSON_BODY_LIMIT: wholeNumber(1024, 256 * 1024 * 1024).optional(),
  KEELSON_TRUSTED_PROXIES: addresses.optional(),
  KEELSON_ALLOW_ADDRESSES: addresses.optional(),
  KEELSON_DENY_ADDRESSES: addresses.optional(),
  KEELSON_PROBE_ADDRESSES: addresses.optional(),
  KEELSON_LATENCY_MS: wholeNumber(0, 60_000).optional(),
  KEELSON_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .optional(),
};

type OperationsSettings = z.output<z.ZodObject<typeof operationsEnvironment>> & { NODE_ENV: string };

export function operationsOptions(settings: OperationsSettings): OperationsOptions {
  // A line for each call would bury the address that someone at a terminal is looking for.
  const isWatched = settings.NODE_ENV !== 'production' && process.stdout.isTTY;
  return {
    basePath: settings.KEELSON_BASE_PATH,
    buildId: settings.KEELSON_BUILD_ID,
    // `dist`, with the server and the browser app.
    buildDirectory: fileURLToPath(new URL('../../../', import.meta.url)),
    rateLimit: settings.KEELSON_RATE_LIMIT,
    bodyLimit: settings.KEELSON_BODY_LIMIT,
    trustedProxies: settings.KEELSON_TRUSTED_PROXIES,
    allowAddresses: settings.KEELSON_ALLOW_ADDRESSES,
    denyAddresses: settings.KEELSON_DENY_ADDRESSES,
    probeAddresses: settings.KEELSON_PROBE_ADDRESSES,
    latencyMs: settings.KEELSON_LATENCY_MS,
    logLevel: settings.KEELSON_LOG_LEVEL ?? (isWatched ? 'warn' : 'info'),
  };
}
