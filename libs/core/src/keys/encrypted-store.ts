import type { Provider } from '@nestjs/common';
import { Cipher, type CipherColumn } from '../encryption/cipher.js';
import { decryptText, encryptText, isCiphertext, keyIdSql } from '../encryption/ciphertext.js';
import { type EntityCipherColumn, tableSql } from '../encryption/encrypted-columns.js';
import { type Batch, rewriteColumn } from '../encryption/rewrite-column.js';
import { quoteIdentifier } from '../sql/sql.js';
import { contributeFrom, ExtensionPoint } from '../wiring/extension-point.js';
import type { RunSql } from '../wiring/points.js';
import { Secrets } from './secrets.js';

/** Stands for the key of a value that is not encrypted yet. */
export const PLAIN = '';

/** While this setting is on, triggers take a new ciphertext for the same value. */
export const ROTATING_SETTING = 'keelson.rotating';
export const IS_ROTATING = `current_setting('${ROTATING_SETTING}', true) IS NOT DISTINCT FROM 'on'`;

/** Stored data that needs a key, for `keelson keys` to count and rotate. */
export interface EncryptedStore {
  readonly name: string;
  /** How many values need each key, by its id. */
  count(run: RunSql): Promise<Map<string, number>>;
  /** The steps that put its values under the current key: all of them, or only those that are still plain. */
  batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]>;
  /** Throws if it can tell that the secrets are not those that it was written with. */
  checkSecrets?(run: RunSql): Promise<void>;
}
export const EncryptedStore = new ExtensionPoint<EncryptedStore>('EncryptedStore');

/** Returns a text under the current key, or nothing if it is damaged. A ciphertext keeps its form. */
export function reencrypt(cipher: Cipher, stored: string): string | undefined {
  if (!isCiphertext(stored)) return cipher.encrypt(stored);
  const decrypted = decryptText(cipher.secrets, stored);
  return decrypted && encryptText(cipher.secrets.current(), decrypted.text, decrypted.form);
}

export async function countByKey(
  run: RunSql,
  select: string,
  values?: unknown[],
): Promise<Map<string, number>> {
  const rows = await run<{ key: string; count: number }>(
    `SELECT key, count(*)::integer FROM (${select}) AS each (key) GROUP BY key`,
    values,
  );
  return new Map(rows.map(({ key, count }) => [key, count]));
}

/** A column of ciphertexts. */
export class ColumnStore implements EncryptedStore {
  readonly name: string;
  private readonly table: string;
  private readonly column: string;

  constructor(
    private readonly secrets: Secrets,
    private readonly spec: EntityCipherColumn,
  ) {
    this.name = `${spec.table}.${spec.column}`;
    [this.table, this.column] = [tableSql(spec), quoteIdentifier(spec.column)];
  }

  count(run: RunSql): Promise<Map<string, number>> {
    return countByKey(
      run,
      `SELECT ${keyIdSql(this.column)} FROM ${this.table} WHERE ${this.column} IS NOT NULL`,
    );
  }

  batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    const { table, column, secrets, spec } = this;
    const stale = which === 'all' ? `<> '${secrets.current().id}'` : `= '${PLAIN}'`;
    const where = `${column} IS NOT NULL AND ${keyIdSql(column)} ${stale}`;
    const cipher = new Cipher(secrets, spec);
    return rewriteColumn(run, { table, column, where, byValue: spec.lookup }, (stored) =>
      reencrypt(cipher, stored),
    );
  }
}

/** An entity's column, which only its own migration may encrypt for the first time. */
export class EntityColumnStore extends ColumnStore {
  override batches(run: RunSql, which: 'all' | 'plain'): Promise<Batch[]> {
    return which === 'all' ? super.batches(run, which) : Promise.resolve([]);
  }
}

/** A provider that has these columns of a module's tables encrypted, counted and rotated. */
export function encryptedColumns(...columns: CipherColumn[]): Provider {
  return contributeFrom(EncryptedStore, [Secrets], (secrets: Secrets) =>
    columns.map((column) => new ColumnStore(secrets, column)),
  );
}
