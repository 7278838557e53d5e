import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, type Resource, sql, UnitOfWork } from 'keelson/core';
import type { ImportResult } from '../api.js';
import type { Upload } from '../upload.js';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Remembers for a day what an import with an idempotency key answered. An answer shows personal data, so it is
 * encrypted with a key made from the upload itself: only a repeat, which brings the same file, can read it.
 */
@Injectable()
export class Receipts {
  constructor(private readonly unit: UnitOfWork) {}

  async once(resource: Resource, upload: Upload, run: () => Promise<ImportResult>): Promise<ImportResult> {
    if (upload.idempotencyKey === undefined) return run();
    const caller = [this.unit.actor.id, resource.name, upload.idempotencyKey];
    const id = createHash('sha256').update(JSON.stringify(caller)).digest();
    const key = createHash('sha256')
      .update(JSON.stringify([...caller, upload.options]))
      .update(upload.file)
      .digest();

    const [receipt] = await this.unit.query<{ answer: Buffer }>(
      sql`SELECT answer FROM keelson_import_receipts WHERE id = ${id} AND expires_at > now()`,
    );
    if (receipt) return decrypt(receipt.answer, key);

    const result = await run();
    await this.unit.query(sql`
      DELETE FROM keelson_import_receipts
      WHERE id IN (SELECT id FROM keelson_import_receipts WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)`);
    await this.unit.query(sql`
      INSERT INTO keelson_import_receipts (id, answer, expires_at)
      VALUES (${id}, ${encrypt(result, key)}, now() + interval '1 day')
      ON CONFLICT (id) DO UPDATE SET answer = excluded.answer, expires_at = excluded.expires_at`);
    return result;
  }
}

function encrypt(result: ImportResult, key: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([nonce, cipher.update(JSON.stringify(result)), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(sealed: Buffer, key: Buffer): ImportResult {
  const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES)).setAuthTag(
    sealed.subarray(-TAG_BYTES),
  );
  try {
    const plain = Buffer.concat([
      decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]);
    return JSON.parse(plain.toString()) as ImportResult;
  } catch {
    throw new Problem(422, 'idempotency_key_reused');
  }
}
