import { isLockTimeout } from './database-error.js';

/** Only something shaped like a code is stored and shown. A message may quote personal data. */
export function errorCodeOf(error: unknown): string {
  if (isLockTimeout(error)) return 'busy';
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' && /^[\w.-]{1,64}$/.test(code) ? code : 'unexpected_error';
}
