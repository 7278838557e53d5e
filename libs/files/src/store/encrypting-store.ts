import { randomBytes } from 'node:crypto';
import { type Connections, type FileStore, prepared, Problem, sql } from 'keelson/core';
import { Cipher, decrypt, encrypt, type Secrets } from '../../../core/src/internal.js';

export const FILE_KEYS = { table: 'keelson_file_keys', column: 'key' };

/**
 * Encrypts each file with a key of its own, which the database holds under the app's secret. So a rotation rewrites
 * no content, and a file in another store is unreadable from the moment that its record lets go of it.
 */
export class EncryptingStore implements FileStore {
  private readonly cipher: Cipher;

  constructor(
    private readonly store: FileStore,
    private readonly connections: Connections,
    secrets: Secrets,
  ) {
    secrets.current('files');
    this.cipher = new Cipher(secrets, FILE_KEYS);
  }

  async put(file: string, index: number, bytes: Buffer): Promise<void> {
    const key = index === 0 ? await this.newKey(file) : await this.keyOf(file);
    await this.store.put(file, index, encrypt(bytes, key, placeOf(file, index)));
  }

  async get(file: string, index: number): Promise<Buffer | undefined> {
    const stored = await this.store.get(file, index);
    return stored && (decrypt(stored, await this.keyOf(file), placeOf(file, index)) ?? damaged());
  }

  async delete(file: string): Promise<void> {
    await this.connections.query(sql`DELETE FROM keelson_file_keys WHERE file = ${file}`);
    await this.store.delete(file);
  }

  private async newKey(file: string): Promise<Buffer> {
    const key = randomBytes(32);
    await this.connections.query(sql`
      INSERT INTO keelson_file_keys (file, key) VALUES (${file}, ${this.cipher.encrypt(key.toString('base64'))})`);
    return key;
  }

  private async keyOf(file: string): Promise<Buffer> {
    const [row] = await this.connections.query<{ key: string }>(
      prepared(sql`SELECT key FROM keelson_file_keys WHERE file = ${file}`),
    );
    return Buffer.from((row && this.cipher.decrypt(row.key)) ?? damaged(), 'base64');
  }
}

/** It is authenticated with the chunk, so chunks cannot be swapped. */
function placeOf(file: string, index: number): string {
  return `${file} ${index}`;
}

function damaged(): never {
  throw new Problem(409, 'damaged_file');
}
