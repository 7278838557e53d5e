import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import type { MaskStyle } from '../api.js';
import { SetupError } from '../problems/setup-error.js';
import { quoteIdentifier } from '../sql/sql.js';
import { MASK } from '../values/mask.js';
import type { GeneratedSchema, RunSql } from '../wiring/points.js';
import { cipherTriggerName, cipherTriggerSql, dropCipherTriggersSql, prefixOf } from './cipher-trigger.js';
import { maskInSql } from './ciphertext.js';
import { encryptedColumnsIn, type EntityCipherColumn, tableSql } from './encrypted-columns.js';

const FIX = 'Write a migration with "keelson migration generate <name>", and run "keelson migrate".';

/** The triggers of encrypted columns, for an app with a migration pipeline of its own. It needs no Nest app. */
export const encryptionSchema = {
  /** Run `down` before your migrations and `up` after them. */
  triggers: (dataSource: DataSource): { up: string[]; down: string[] } => ({
    up: [dropCipherTriggersSql, ...encryptedColumnsIn(dataSource).flatMap(cipherTriggerSql)],
    down: [dropCipherTriggersSql],
  }),
};

/** The columns that the database has triggers for, as they were declared then. */
export async function installedCipherColumns(run: RunSql): Promise<EntityCipherColumn[]> {
  const triggers = await run<{ tgargs: Buffer }>(`
    SELECT tgargs FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE proname ~ '^keelson_cipher_' AND pronamespace = to_regnamespace(quote_ident(current_schema()))
      AND tgenabled IN ('O', 'A') AND tgparentid = 0 ORDER BY tgname`);
  return triggers.map(({ tgargs }) => {
    const [schema, table = '', column = '', mask, lookup] = tgargs.toString().split('\0');
    return {
      schema: schema || undefined,
      table,
      column,
      mask: (mask || undefined) as MaskStyle,
      lookup: lookup === 'true',
    };
  });
}

export function isSameColumn(one: EntityCipherColumn, other: EntityCipherColumn): boolean {
  return tableSql(one) === tableSql(other) && one.column === other.column;
}

export function isMapped({ entityMetadatas }: DataSource, spec: EntityCipherColumn): boolean {
  return entityMetadatas.some(({ schema, tableName: table, columns }) =>
    columns.some(({ databaseName: column }) => isSameColumn({ schema, table, column }, spec)),
  );
}

async function hasColumn(run: RunSql, spec: EntityCipherColumn): Promise<boolean> {
  const found = await run('SELECT FROM pg_attribute WHERE attrelid = to_regclass($1) AND attname = $2', [
    tableSql(spec),
    spec.column,
  ]);
  return found.length > 0;
}

/** Renews the triggers with each migration. It refuses, as does the boot, while data and declarations disagree. */
@Injectable()
export class CipherTriggers implements GeneratedSchema, OnApplicationBootstrap {
  private readonly query: RunSql = (text, values) => this.dataSource.query(text, values);
  private dropped: EntityCipherColumn[] = [];

  constructor(private readonly dataSource: DataSource) {}

  /** PostgreSQL refuses to drop or retype a column that a trigger names. */
  async beforeMigrations(run: RunSql): Promise<void> {
    this.dropped = await installedCipherColumns(run);
    await run(dropCipherTriggersSql);
  }

  async regenerate(run: RunSql): Promise<void> {
    const declared = encryptedColumnsIn(this.dataSource);
    const earlier = [...this.dropped.splice(0), ...(await installedCipherColumns(run))];
    const mistakes: string[] = [];
    for (const spec of declared)
      if (!(await isEncryptedAs(run, spec)))
        mistakes.push(`${nameOf(spec)} is not yet encrypted as its entity says. ${FIX}`);
    for (const spec of earlier.filter((each) => !declared.some((other) => isSameColumn(each, other))))
      if (await holdsCiphertext(run, spec))
        mistakes.push(`${nameOf(spec)} is encrypted, and no entity says so. ${FIX}`);
    SetupError.throwIfAny(mistakes);
    for (const statement of encryptionSchema.triggers(this.dataSource).up) await run(statement);
  }

  async drift(): Promise<string[]> {
    const installed = (await installedCipherColumns(this.query)).map(cipherTriggerName);
    return encryptedColumnsIn(this.dataSource)
      .filter((spec) => !installed.includes(cipherTriggerName(spec)))
      .map((spec) => `${nameOf(spec)} lacks the trigger of an encrypted column.`);
  }

  async onApplicationBootstrap(): Promise<void> {
    const declared = encryptedColumnsIn(this.dataSource);
    // This process would show such a column's ciphertexts as if they were its values.
    const undeclared = (await installedCipherColumns(this.query)).filter(
      (spec) => isMapped(this.dataSource, spec) && !declared.some((each) => isSameColumn(each, spec)),
    );
    SetupError.throwIfAny([
      ...(await this.drift()).map((drift) => `${drift} ${FIX}`),
      ...undeclared.map((spec) => `${nameOf(spec)} is encrypted, and its entity does not say so. ${FIX}`),
    ]);
  }
}

function nameOf({ table, column }: EntityCipherColumn): string {
  return `${table}.${column}`;
}

async function isEncryptedAs(run: RunSql, spec: EntityCipherColumn): Promise<boolean> {
  if (!(await hasColumn(run, spec))) return false;
  const [table, column, prefix] = [
    tableSql(spec),
    quoteIdentifier(spec.column),
    pg.escapeLiteral(prefixOf(spec)),
  ];
  const text = `${column}::text`;
  const isOffer = `starts_with(${text}, '["' || ${prefix})`;
  // A migration that wrote through a repository has left what the trigger would have settled.
  if ((await run(`SELECT FROM ${table} WHERE ${isOffer} LIMIT 1`)).length > 0)
    await run(`UPDATE ${table} SET ${column} = ${column}::json ->> 0 WHERE ${isOffer}`);
  const showsMore = spec.mask === 'full' ? `OR ${maskInSql(text)} <> '${MASK}'` : '';
  const others = await run(`
    SELECT FROM ${table}
    WHERE NOT starts_with(${text}, ${prefix}) OR (split_part(${text}, '$', 5) = '') <> ${spec.lookup} ${showsMore} LIMIT 1`);
  return others.length === 0;
}

async function holdsCiphertext(run: RunSql, spec: EntityCipherColumn): Promise<boolean> {
  if (!(await hasColumn(run, spec))) return false;
  const select = `SELECT FROM ${tableSql(spec)} WHERE starts_with(${quoteIdentifier(spec.column)}::text, $1) LIMIT 1`;
  return (await run(select, [prefixOf(spec)])).length > 0;
}
