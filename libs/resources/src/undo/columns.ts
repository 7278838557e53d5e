import { type Resource, type Sql, sql } from 'keelson/core';
import type { ModelColumn } from '../../../core/src/internal.js';
import { collectionNamed, collectionsOf } from '../collections/kinds.js';
import { loadedColumns } from '../writing/stored-records.js';

/** The columns whose old values are kept: all but those that the database or the writer fills in. */
export function restorableColumns(resource: Resource): ModelColumn[] {
  return loadedColumns(resource).filter(
    ({ metadata: { isPrimary, isGenerated, isVersion, isUpdateDate, asExpression } }) =>
      !(isPrimary || isGenerated || isVersion || isUpdateDate || asExpression),
  );
}

/** The record's collections as one `jsonb` object. Undo keeps each as if it were a column with the field's name. */
export function snapshotsOf(resource: Resource): Sql {
  const pairs = collectionsOf(resource).map((each) => sql`${each.field.name}::text, ${each.snapshot()}`);
  return sql`jsonb_build_object(${sql.join(pairs)})`;
}

/**
 * The names of the columns that show whether someone has changed a record. The version is among them only in a
 * workflow, where a step may leave nothing else changed. Otherwise it would also count a change that was undone.
 */
export function digestedColumns({ model, fields }: Resource): string[] {
  const written = fields
    .filter(({ readOnly, kind }) => !readOnly || kind === 'files')
    .map(({ column }) => column);
  const state = model.columns.find(({ isState }) => isState);
  const lists = model.collections.filter(({ readOnly }) => !readOnly);
  return [...written, ...lists, ...(state ? [state, model.version ?? state] : [])].map(({ name }) => name);
}

/** A digest of those columns. One that a migration has dropped since makes it differ. */
export function digestOf(resource: Resource, names: readonly string[]): Sql {
  const row = resource.columns();
  const values = names.flatMap((name) => {
    const column = resource.model.columns.find((each) => each.name === name);
    return column ? row[column.property]! : (collectionNamed(resource, name)?.snapshot() ?? []);
  });
  return sql`hashtextextended(ROW(${sql.join(values)})::text, 0)`;
}

/** A text, or an array of texts, as the type of the resource's key. */
export function asKey({ key }: Resource, text: unknown): Sql {
  return sql`${text}::${sql.raw(key.sqlType)}${sql.raw(Array.isArray(text) ? '[]' : '')}`;
}
