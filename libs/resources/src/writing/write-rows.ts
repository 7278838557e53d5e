import {
  type Change,
  type Clock,
  hydrate,
  prepared,
  type RecordId,
  type Resource,
  type Sql,
  sql,
  type UnitOfWork,
} from 'keelson/core';
import type { ModelColumn } from '../../../core/src/internal.js';
import { itemsOf } from '../collections/collection-kind.js';
import { collectionsOf } from '../collections/kinds.js';
import { insertStatement, updateStatement } from './statements.js';
import { columnList, loadedColumns } from './stored-records.js';

/** Runs one statement for new records and one for locked ones, and sets each `saved`. Only `RecordWriter` calls it. */
export async function writeRows(
  unit: UnitOfWork,
  resource: Resource,
  changes: readonly Change[],
  clock: Clock,
): Promise<void> {
  const created = changes.filter(({ before }) => !before);
  const updated = changes.filter(({ before }) => before);
  if (created.length > 0) await execute(unit, resource, created, insertStatement(resource, created));
  if (updated.length > 0)
    await execute(unit, resource, updated, updateStatement(resource, updated, clock.now()));
  for (const collection of collectionsOf(resource)) {
    const { field } = collection;
    for (const { saved, before } of changes) saved![field.name] = itemsOf(before, field);
    const touching = changes.filter(({ before, values }) =>
      before ? values[field.name] !== undefined : itemsOf(values, field).length > 0,
    );
    if (touching.length > 0)
      await unit.annotated({ writing: `${field.model}.${field.name}` }, () =>
        collection.write(unit, touching, clock.now()),
      );
  }
}

export function idOf({ key }: Resource, { saved, before, values }: Change): RecordId {
  return (saved ?? before ?? values)[key.property] as RecordId;
}

/** Of many rows, only what the database fills in is read back: parsing whole rows would slow an import down. */
async function execute(
  unit: UnitOfWork,
  resource: Resource,
  changes: readonly Change[],
  statement: Sql,
): Promise<void> {
  const { model, key } = resource;
  const columns = loadedColumns(resource);
  const returned = changes.length === 1 ? columns : columns.filter(isFilledByDatabase);
  const known = columns.filter((column) => !returned.includes(column));
  const returning = sql`${statement} RETURNING ${columnList(returned)}`;
  const rows = await unit.query(changes.length === 1 ? prepared(returning) : returning);

  const byId = new Map(rows.map((row) => [String(row[key.name]), row]));
  for (const [index, change] of changes.entries()) {
    const { before, values } = change;
    // A new record may have had no id yet. An insert returns its rows in the order given.
    const saved = hydrate(model, byId.get(String(idOf(resource, change))) ?? rows[index] ?? {});
    for (const { property } of known)
      saved[property] = (values[property] === undefined ? before : values)?.[property] ?? null;
    change.saved = saved;
  }
}

function isFilledByDatabase({ metadata }: ModelColumn): boolean {
  const { isPrimary, isGenerated, isVersion, isCreateDate, isUpdateDate, asExpression } = metadata;
  const computed = (asExpression ?? metadata.default) != null;
  return isPrimary || isGenerated || isVersion || isCreateDate || isUpdateDate || computed;
}
