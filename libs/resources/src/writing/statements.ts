import { type Change, type Resource, type Sql, sql } from 'keelson/core';
import {
  addedColumns,
  assignmentsOf,
  columnSql,
  driverOf,
  type ModelColumn,
  realValues,
  ROW,
  toDatabase,
} from '../../../core/src/internal.js';

type Row = Record<string, unknown>;

/** Rows of values, by property, as the parameters of one statement. */
interface Input {
  readonly from: Sql;
  /** A column's value, or `otherwise` in the rows that have none. */
  value(column: ModelColumn, otherwise?: Sql): Sql;
}

export function insertStatement(resource: Resource, changes: readonly Change[]): Sql {
  const { version } = resource.model;
  const rows = changes.map(({ values }) => values);
  const columns = writtenColumns(resource, rows);
  const input = inputOf(columns, rows);
  const values = realValues(
    columns.map((column) => [column, input.value(column, defaultOf(column))]),
    { isNew: true },
  );
  if (version) values.set(version, sql`1`);
  if (values.size === 0)
    return sql`INSERT INTO ${resource.from()} SELECT FROM generate_series(1, ${rows.length}::int)`;
  return sql`
    INSERT INTO ${resource.from()} (${sql.join([...values.keys()].map(({ name }) => sql.identifier(name)))})
    OVERRIDING SYSTEM VALUE SELECT ${sql.join([...values.values()])} ${input.from}`;
}

/** Each row keeps the columns that its own change does not touch. */
export function updateStatement(resource: Resource, changes: readonly Change[], now: Date): Sql {
  const { model, key } = resource;
  const rows = changes.map(({ values, before }) => ({ ...values, [key.property]: before?.[key.property] }));
  const columns = writtenColumns(resource, rows);
  const input = inputOf(columns, rows);
  const values = new Map(
    columns
      .filter((column) => column !== key)
      .map((column) => [column, input.value(column, columnSql(column, ROW))]),
  );
  for (const column of model.columns) {
    if (column.metadata.isVersion) values.set(column, sql`${columnSql(column, ROW)} + 1`);
    if (column.metadata.isUpdateDate) values.set(column, sql`${now}`);
  }
  return sql`
    UPDATE ${resource.from()} SET ${assignmentsOf(values)} ${input.from} WHERE ${resource.id()} = ${input.value(key)}`;
}

/** Passes any number of rows as one array for each column. `keelson_place` numbers them from 1. */
export function unnested(columns: readonly ModelColumn[], rows: readonly Row[]): Input {
  const arrays = new Map<string, Sql>();
  for (const [index, column] of columns.entries()) {
    const values = rows.map((row) => row[column.property]);
    arrays.set(`keelson_value_${index}`, arrayOf(column, values));
    if (values.includes(undefined))
      arrays.set(`keelson_given_${index}`, sql`${values.map((value) => value !== undefined)}::boolean[]`);
  }
  return {
    from: sql`FROM unnest(${sql.join([...arrays.values()])})
      WITH ORDINALITY AS input(${sql.raw([...arrays.keys()].join(', '))}, keelson_place)`,
    value(column, otherwise) {
      const index = columns.indexOf(column);
      const given = `keelson_given_${index}`;
      const value = elementOf(column, sql.raw(`keelson_value_${index}`));
      return otherwise && arrays.has(given)
        ? sql`CASE WHEN ${sql.raw(given)} THEN ${value} ELSE ${otherwise} END`
        : value;
    },
  };
}

/** The default that the entity declares for a column. */
export function defaultOf({ metadata, sqlType }: ModelColumn): Sql | undefined {
  if (metadata.default == null) return undefined;
  return sql.raw(`(${driverOf(metadata.entityMetadata).normalizeDefault(metadata)})::${sqlType}`);
}

function writtenColumns({ model }: Resource, rows: readonly Row[]): ModelColumn[] {
  return [...model.columns, ...addedColumns(model)].filter(({ property }) =>
    rows.some((row) => row[property] !== undefined),
  );
}

// A single row needs no arrays and no casts, so PostgreSQL plans it as a lookup by key.
function inputOf(columns: readonly ModelColumn[], rows: readonly Row[]): Input {
  if (rows.length > 1) return unnested(columns, rows);
  return { from: sql``, value: (column) => sql`${toDatabase(column, rows[0]?.[column.property])}` };
}

function arrayOf(column: ModelColumn, values: unknown[]): Sql {
  const stored = values.map((value) => (value == null ? null : toDatabase(column, value)));
  if (!column.metadata.isArray) return sql`${stored}::${sql.raw(column.sqlType)}[]`;
  // `unnest` would flatten an array of arrays, so each inner one is passed as JSON.
  return sql`${stored.map((items) => items && JSON.stringify(items))}::json[]`;
}

function elementOf({ metadata, sqlType }: ModelColumn, element: Sql): Sql {
  if (!metadata.isArray) return element;
  return sql`CASE WHEN ${element} IS NOT NULL
    THEN ARRAY(SELECT json_array_elements_text(${element}))::${sql.raw(sqlType)} END`;
}
