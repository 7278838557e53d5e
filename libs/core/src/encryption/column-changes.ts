import type { DataSource } from 'typeorm';
import type { RunSql } from '../wiring/points.js';
import { cipherTriggerName } from './cipher-trigger.js';
import { conversions, narrowTypeOf, widenColumn } from './convert-column.js';
import { encryptedColumnsIn, type EntityCipherColumn } from './encrypted-columns.js';
import { isMapped, isSameColumn } from './encryption-schema.js';

/** A column whose encryption a migration must change. A side is missing where the column is plain. */
export interface EncryptionChange {
  readonly from?: EntityCipherColumn;
  readonly to?: EntityCipherColumn;
  /** The type of the plain column, unless that is text of any length. */
  readonly type?: string;
}

/**
 * Compares the entities with the columns that were encrypted `before` the pending migrations, and with what those have
 * converted since. It alters column types, so call it in a transaction that is rolled back.
 */
export async function encryptionChanges(
  dataSource: DataSource,
  run: RunSql,
  before: readonly EntityCipherColumn[],
): Promise<EncryptionChange[]> {
  const installed = (conversions.get(dataSource) ?? []).reduce(
    (columns, [spec, isEncrypted]) => [
      ...columns.filter((each) => !isSameColumn(each, spec)),
      ...(isEncrypted ? [spec] : []),
    ],
    before,
  );
  const declared = encryptedColumnsIn(dataSource).map(({ schema, table, column, mask, lookup }) => ({
    schema,
    table,
    column,
    mask,
    lookup,
  }));
  const changes: EncryptionChange[] = [];
  for (const to of declared) {
    const from = installed.find((each) => isSameColumn(each, to));
    if (from && cipherTriggerName(from) === cipherTriggerName(to)) continue;
    changes.push({ from, to, type: await narrowTypeOf(run, to) });
    // TypeORM would change the type by dropping the column.
    await widenColumn(run, to);
  }
  for (const from of installed)
    if (!declared.some((each) => isSameColumn(each, from)) && isMapped(dataSource, from))
      changes.push({ from });
  return changes;
}
