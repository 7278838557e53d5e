import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
export const NONCE_BYTES = 12;
const TAG_BYTES = 16;

let spareNonces = Buffer.alloc(0);

/** A call for random bytes costs half as much as encrypting a short text, so one call serves many. */
function randomNonce(): Buffer {
  if (spareNonces.length === 0) spareNonces = randomBytes(256 * NONCE_BYTES);
  const nonce = spareNonces.subarray(0, NONCE_BYTES);
  spareNonces = spareNonces.subarray(NONCE_BYTES);
  return nonce;
}

/** Returns the nonce, the ciphertext and the tag in one. `associated` is authenticated, but is not included. */
export function encrypt(
  plain: string | Uint8Array,
  key: Buffer,
  associated = '',
  nonce: Buffer = randomNonce(),
): Buffer {
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(associated));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Returns `undefined` for the wrong key, or bytes that were changed. */
export function decrypt(encrypted: Buffer, key: Buffer, associated = ''): Buffer | undefined {
  try {
    const decipher = createDecipheriv(CIPHER, key, encrypted.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(associated)).setAuthTag(encrypted.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(encrypted.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch {
    return undefined;
  }
}
