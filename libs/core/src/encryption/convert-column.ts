import type { DataSource, QueryRunner } from 'typeorm';
import type { Secrets } from '../keys/secrets.js';
import { checkKeys, registerKey } from '../keys/key-registry.js';
import { SetupError } from '../problems/setup-error.js';
import { quoteIdentifier } from '../sql/sql.js';
import type { RunSql } from '../wiring/points.js';
import { Cipher } from './cipher.js';
import { decryptText, isCiphertext } from './ciphertext.js';
import { type EntityCipherColumn, secretsOf, tableSql } from './encrypted-columns.js';
import { rewriteColumn } from './rewrite-column.js';

/** Each column that a migration has converted through a data source, and whether it left it encrypted. */
export const conversions = new WeakMap<DataSource, [EntityCipherColumn, isEncrypted: boolean][]>();

/**
 * For a migration: encrypts a column's values. It also converts those that were encrypted with other options, or under
 * the column's former name. A column that is not of unlimited text becomes `text`.
 */
export async function encryptColumn(runner: QueryRunner, spec: EntityCipherColumn): Promise<void> {
  const run: RunSql = (text, values) => runner.query(text, values);
  const secrets = secretsOf(runner.manager.connection);
  await checkKeys(run, secrets);
  await registerKey(run, secrets);
  await widenColumn(run, spec);
  const cipher = new Cipher(secrets, spec);
  await convert(run, spec, (stored) => cipher.encrypt(plainOf(stored, secrets, spec)));
  note(runner, spec, true);
}

/** For a migration: stores a column's values as plain text again, and casts them to `type` if one is given. */
export async function decryptColumn(
  runner: QueryRunner,
  spec: EntityCipherColumn,
  type?: string,
): Promise<void> {
  const run: RunSql = (text, values) => runner.query(text, values);
  const secrets = secretsOf(runner.manager.connection);
  await convert(run, spec, (stored) => plainOf(stored, secrets, spec));
  note(runner, spec, false);
  const column = quoteIdentifier(spec.column);
  if (type) await run(`ALTER TABLE ${tableSql(spec)} ALTER ${column} TYPE ${type} USING ${column}::${type}`);
}

/** The column's type as SQL, unless it holds text of any length. */
export async function narrowTypeOf(run: RunSql, spec: EntityCipherColumn): Promise<string | undefined> {
  const [column] = await run<{ type: string }>(
    'SELECT format_type(atttypid, atttypmod) AS type FROM pg_attribute WHERE attrelid = to_regclass($1) AND attname = $2',
    [tableSql(spec), spec.column],
  );
  return column && !['text', 'character varying'].includes(column.type) ? column.type : undefined;
}

export async function widenColumn(run: RunSql, spec: EntityCipherColumn): Promise<void> {
  if (await narrowTypeOf(run, spec))
    await run(`ALTER TABLE ${tableSql(spec)} ALTER ${quoteIdentifier(spec.column)} TYPE text`);
}

function note(
  { manager: { connection } }: QueryRunner,
  spec: EntityCipherColumn,
  isEncrypted: boolean,
): void {
  conversions.set(connection, [...(conversions.get(connection) ?? []), [spec, isEncrypted]]);
}

function plainOf(stored: string, secrets: Secrets, { table, column }: EntityCipherColumn): string {
  const text = isCiphertext(stored) ? decryptText(secrets, stored)?.text : stored;
  if (text !== undefined) return text;
  throw new SetupError(
    `${table}.${column} has a value that cannot be decrypted. Replace it, and migrate again.`,
  );
}

/** No value changes, so Keelson's triggers must neither log nor refuse it. */
async function convert(
  run: RunSql,
  spec: EntityCipherColumn,
  rewrite: (stored: string) => string,
): Promise<void> {
  const table = tableSql(spec);
  await run(`LOCK ${table} IN EXCLUSIVE MODE`);
  const triggers = await run<{ name: string }>(
    `SELECT quote_ident(tgname) AS name FROM pg_trigger WHERE tgrelid = $1::regclass AND tgname ~ '^keelson_' AND tgenabled = 'O'`,
    [table],
  );
  for (const { name } of triggers) await run(`ALTER TABLE ${table} DISABLE TRIGGER ${name}`);
  const column = quoteIdentifier(spec.column);
  for (const batch of await rewriteColumn(run, { table, column, where: `${column} IS NOT NULL` }, rewrite))
    await batch(run);
  for (const { name } of triggers) await run(`ALTER TABLE ${table} ENABLE TRIGGER ${name}`);
}
