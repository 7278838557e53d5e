import type { DataSource } from 'typeorm';
import type { Secrets } from '../keys/secrets.js';
import type { Column, ColumnMetadata } from '../models/model.js';
import { SetupError } from '../problems/setup-error.js';
import { quoteIdentifier } from '../sql/sql.js';
import { DAMAGED } from '../values/mask.js';
import { Cipher, type CipherColumn } from './cipher.js';
import { CipherTransformer } from './cipher-transformer.js';

/** An entity's encrypted column. `table` has no schema, so that a ciphertext survives a move to another. */
export interface EntityCipherColumn extends CipherColumn {
  readonly schema?: string;
}

const secretsByDataSource = new WeakMap<DataSource, Secrets>();

/** Gives a data source's encrypted columns their keys. */
export function giveSecrets(dataSource: DataSource, secrets: Secrets): void {
  secretsByDataSource.set(dataSource, secrets);
  for (const column of columnsIn(dataSource)) {
    secrets.current(`the encrypted column ${column.entityMetadata.name}.${column.propertyName}`);
    const { options } = column.transformer as CipherTransformer;
    column.transformer = new CipherTransformer(options, new Cipher(secrets, specOf(column)));
  }
}

export function secretsOf(dataSource: DataSource): Secrets {
  const secrets = secretsByDataSource.get(dataSource);
  if (secrets) return secrets;
  throw new SetupError(
    'This migration needs the secret. Run it with "keelson migrate", or pass KeelsonModule.forRoot({ secret }) to withKeelson.',
  );
}

/** Each column once, though several entities may share its table. */
export function encryptedColumnsIn(dataSource: DataSource): (EntityCipherColumn & { keys: string[] })[] {
  const byName = new Map(columnsIn(dataSource).map((column) => [JSON.stringify(specOf(column)), column]));
  return [...byName.values()].map((column) => ({
    ...specOf(column),
    keys: column.entityMetadata.primaryColumns.map(({ databaseName }) => databaseName),
  }));
}

export function tableSql({ schema, table }: EntityCipherColumn): string {
  return (schema ? [schema, table] : [table]).map(quoteIdentifier).join('.');
}

export function encryptionOf({ metadata }: Pick<Column, 'metadata'>): CipherTransformer | undefined {
  return metadata.transformer instanceof CipherTransformer ? metadata.transformer : undefined;
}

/** The text of a value that SQL read from any column. */
export function plainTextOf(column: Column, stored: string): string {
  const cipher = encryptionOf(column)?.cipher;
  return cipher ? (cipher.decrypt(stored) ?? DAMAGED) : stored;
}

/** What SQL must write to any column for a text. */
export function storedTextOf(column: Column, text: string): string {
  const cipher = encryptionOf(column)?.cipher;
  return (column.added ? cipher?.encrypt(text) : cipher?.offer(text)) ?? text;
}

function columnsIn({ entityMetadatas }: DataSource): ColumnMetadata[] {
  return entityMetadatas
    .filter(({ tableType }) => tableType !== 'view')
    .flatMap(({ columns }) => columns.filter((metadata) => encryptionOf({ metadata })));
}

function specOf(column: ColumnMetadata): EntityCipherColumn {
  const { mask, lookup } = (column.transformer as CipherTransformer).options;
  const { schema, tableName } = column.entityMetadata;
  return { schema, table: tableName, column: column.databaseName, mask: mask?.style, lookup };
}
