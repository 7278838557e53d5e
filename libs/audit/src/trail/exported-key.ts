import { createHash } from 'node:crypto';
import type { RecordId } from 'keelson/core';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The 16 bytes that stand for an exported record: a UUID as it is, and a digest of any other key. */
export function exportedKey(id: RecordId): string {
  const key = String(id);
  return UUID.test(key) ? key : createHash('sha256').update(key).digest('hex').slice(0, 32);
}
