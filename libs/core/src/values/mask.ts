import type { MaskStyle } from '../api.js';

export const MASK = '••••';

/** Stands in for an encrypted value that cannot be decrypted. Like a mask, it keeps the stored value when it is sent back. */
export const DAMAGED = '[damaged: this value cannot be decrypted]';

/** `last4` shows nothing of a value shorter than this, so that at least half stays hidden. */
export const LAST4_MIN_LENGTH = 8;
const LAST4 = new RegExp(`^.{${LAST4_MIN_LENGTH - 4},}(.{4})$`, 'su');

/** `email` shows the first letter and the domain of an address with three or more letters before the `@`. */
export const MASKABLE_EMAIL = /^([^@])[^@]{2,}(@[^@]+)$/u;

/** The mask of a value. It never shows the value's length. Audit triggers apply the same rules in SQL. */
export function maskOf(value: unknown, style: MaskStyle): string {
  if (typeof value !== 'string' || style === 'full') return MASK;
  if (style === 'email') {
    const [, first, domain] = MASKABLE_EMAIL.exec(value) ?? [];
    return first === undefined ? MASK : `${first}${MASK}${domain}`;
  }
  const [, last] = LAST4.exec(value.replaceAll(' ', '')) ?? [];
  return last === undefined ? MASK : `${MASK} ${last}`;
}

const anyMask = new RegExp(`^(?:${MASK}\\s*.{0,4}|[^@]${MASK}@[^@]+)$`, 'su');

/** Whether the whole value is a mask. Text that only quotes one is an edit, which must not pass as no change. */
export function looksMasked(value: unknown): boolean {
  return typeof value === 'string' && (anyMask.test(value.trim()) || value === DAMAGED);
}
