// An added field is a key in its model's `custom` column. A masked value is an array of its one ciphertext, which
// tells it from any text that a user could type.
import pg from 'pg';
import { type Sql, sql } from '../sql/sql.js';
import type { Column } from './model.js';

/** A column's value, or an added field's. */
export function columnSql({ name, added, mask, sqlType }: Column, alias?: string): Sql {
  if (!added) return alias ? sql.identifier(alias, name) : sql.identifier(name);
  const [host, key] = [columnSql(added.host, alias), sql.raw(pg.escapeLiteral(added.key))];
  if (mask) return sql`(${host} -> ${key} ->> 0)`;
  return sqlType === 'jsonb' ? sql`(${host} -> ${key})` : sql`(${host} ->> ${key})::${sql.raw(sqlType)}`;
}

/** The real columns to write for these values. Added fields are merged into the row's others, unless it is new. */
export function realValues(
  values: Iterable<readonly [Column, Sql]>,
  { isNew = false } = {},
): Map<Column, Sql> {
  const real = new Map<Column, Sql>();
  for (const [column, value] of values) {
    if (!column.added) {
      real.set(column, value);
      continue;
    }
    const { host, key } = column.added;
    const typed = sql`(${value})::${sql.raw(column.sqlType)}`;
    const stored = column.mask ? sql`nullif(jsonb_build_array(${typed}), '[null]')` : typed;
    const others = real.get(host) ?? (isNew ? sql`'{}'::jsonb` : columnSql(host));
    real.set(host, sql`${others} || jsonb_build_object(${sql.raw(pg.escapeLiteral(key))}, ${stored})`);
  }
  for (const [column, value] of real)
    if (column.holdsAdded) real.set(column, sql`jsonb_strip_nulls(${value})`);
  return real;
}

/** What follows `SET`. */
export function assignmentsOf(values: Iterable<readonly [Column, Sql]>): Sql {
  return sql.join([...realValues(values)].map(([column, value]) => sql`${columnSql(column)} = ${value}`));
}
