// A stored ciphertext is `$k1$<place>$<key id>$<check>$<payload>`, and for a masked column a space and the mask.
import { createHmac, hash } from 'node:crypto';
import type { Key } from '../keys/key.js';
import type { Secrets } from '../keys/secrets.js';
import { decrypt, encrypt, NONCE_BYTES } from './aes-gcm.js';

export const CIPHERTEXT_PREFIX = '$k1$';
export const CHECK_LENGTH = 16;
const PARTS = /^\$k1\$([^$ ]+)\$(\w+)\$(\w*)\$([\w-]+)(?: (.+))?$/s;

/** What a ciphertext shows in the clear. */
export interface Form {
  /** The table and column that it belongs to, from `placeOf`. Each place has keys of its own. */
  readonly place: string;
  /** Whether equal texts give equal ciphertexts: the nonce is then a keyed hash of the text. */
  readonly lookup: boolean;
  readonly mask?: string;
}

export function placeOf(table: string, column: string): string {
  return encodeURIComponent(`${table}.${column}`);
}

export function isCiphertext(text: string): boolean {
  return text.startsWith(CIPHERTEXT_PREFIX);
}

export function encryptText(key: Key, text: string, { place, lookup, mask }: Form): string {
  const suffix = mask === undefined ? '' : ` ${mask}`;
  const tag = tagOf(key, text, { place, mask });
  const nonce = lookup ? Buffer.from(tag, 'hex').subarray(0, NONCE_BYTES) : undefined;
  const rest = `$${encrypt(text, key.derive(`encrypt ${place}`), mask, nonce).toString('base64url')}${suffix}`;
  // With the tag, which is never stored, the database can tell that a write repeats this value.
  const check = lookup ? '' : hash('sha256', tag + rest).slice(0, CHECK_LENGTH);
  return `${CIPHERTEXT_PREFIX}${place}$${key.id}$${check}${rest}`;
}

/** A keyed hash of a text, in hex. It covers the mask, so that no nonce is used with two of them. */
export function tagOf(key: Key, text: string, { place, mask = '' }: Omit<Form, 'lookup'>): string {
  return createHmac('sha256', key.derive(`index ${place}`))
    .update(`${mask}\0${text}`)
    .digest('hex');
}

/** Returns nothing for a ciphertext that is damaged, or whose key is not among the secrets. */
export function decryptText(secrets: Secrets, ciphertext: string): { text: string; form: Form } | undefined {
  const [, place = '', id = '', check, payload = '', mask] = PARTS.exec(ciphertext) ?? [];
  const key = secrets.withId(id)?.derive(`encrypt ${place}`);
  const plain = key && decrypt(Buffer.from(payload, 'base64url'), key, mask);
  return plain && { text: plain.toString(), form: { place, lookup: check === '', mask } };
}

export function maskIn(ciphertext: string): string | undefined {
  const space = ciphertext.indexOf(' ');
  return space < 0 ? undefined : ciphertext.slice(space + 1);
}

/** The id of a ciphertext's key. It is empty for any other text. */
export function keyIdIn(text: string): string {
  return isCiphertext(text) ? (text.split('$', 4)[3] ?? '') : '';
}

/** `keyIdIn`, in SQL. */
export function keyIdSql(text: string): string {
  return `CASE WHEN starts_with(${text}, '${CIPHERTEXT_PREFIX}') THEN split_part(${text}, '$', 4) ELSE '' END`;
}

/** `maskIn`, in SQL. */
export function maskInSql(ciphertext: string): string {
  return `substr(${ciphertext}, nullif(strpos(${ciphertext}, ' '), 0) + 1)`;
}
