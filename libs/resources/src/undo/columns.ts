import { type Resource, type Sql, sql } from 'keelson/core';
import { addedColumns, columnSql, type ModelColumn, ROW } from '../../../core/src/internal.js';
import { collectionNamed, collectionsOf } from '../collections/kinds.js';
import { loadedColumns } from '../writing/stored-records.js';

/** The columns whose old values are kept: all but those that the database or the writer fills in. */
export function restorableColumns(resource: Resource): ModelColumn[] {
  return loadedColumns(resource).filter(
    ({ metadata: { isPrimary, isGenerated, isVersion, isUpdateDate, asExpression } }) =>
      !(isPrimary || isGenerated || isVersion || isUpdateDate || asExpression),
  );
}

/** The record's collections and added fields as one `jsonb` object. Undo keeps each as if it were a column. */
export function snapshotsOf(resource: Resource): Sql {
  const pairs = [
    ...collectionsOf(resource).map((each) => [each.field.name, each.snapshot()] as const),
    ...addedColumns(resource.model).map((column) => [column.name, columnSql(column, ROW)] as const),
  ];
  const objects = pairs.map(([name, value]) => sql`jsonb_build_object(${name}::text, ${value})`);
  return sql`(${sql.join([sql`'{}'::jsonb`, ...objects], ' || ')})`;
}

/**
 * The names of the columns that show whether someone has changed a record. The version is among them only in a
 * workflow, where a step may leave nothing else changed. Otherwise it would also count a change that was undone.
 */
export function digestedColumns({ model, fields }: Resource): string[] {
  const written = fields
    .filter(({ readOnly, kind, column }) => (!readOnly || kind === 'files') && !column.added)
    .map(({ column }) => column);
  if (model.custom) written.push(model.custom);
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

export function versionOf(resource: Resource): Sql {
  const { version } = resource.model;
  return sql`${version ? resource.columns()[version.property] : sql`NULL`}::bigint`;
}

/** Whether a record is as its `entry` left it. A rotation of keys changes the digest, but not the version. */
export function isUntouched(resource: Resource, digested: readonly string[]): Sql {
  return sql`(entry.version = ${versionOf(resource)} OR entry.digest = ${digestOf(resource, digested)}) IS TRUE`;
}
