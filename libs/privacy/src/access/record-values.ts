import { Injectable } from '@nestjs/common';
import { type Model, Resources, type Sql, sql, Translator, UnitOfWork } from 'keelson/core';
import {
  type Collection,
  columnSql,
  fromDatabase,
  type ModelColumn,
  rawOf,
  type RowsField,
} from '../../../core/src/internal.js';
import { isAmong, tableOf } from '../map/columns.js';

type Values = Record<string, unknown>;

/** Reads whole records for a person's data file: every column, unmasked, and their collections. */
@Injectable()
export class RecordValues {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
  ) {}

  async of(model: Model, ids: readonly string[]): Promise<Values[]> {
    const values = new Map([
      ...this.columnValues(model, 'record'),
      ...model.collections.map((each) => [each.name, this.itemsOf(model, each)] as const),
    ]);
    const rows = await this.unit.read<{ values: Values }>(sql`
      SELECT ${objectOf(values)} AS values FROM ${tableOf(model)} AS record WHERE ${isAmong(model, ids)}`);
    return rows.map((row) => decrypted(model, row.values));
  }

  private itemsOf({ keys }: Model, field: Collection): Sql {
    const { table, owner } = field;
    const [item, order] =
      field.kind === 'links'
        ? [this.valueOf({ ...field.link, target: field.target }, 'item'), field.link]
        : [this.rowOf(field), field.position];
    return sql`(SELECT coalesce(json_agg(${item} ORDER BY ${sql.identifier('item', order.name)}), '[]')
      FROM ${tableOf(table)} AS item WHERE ${sql.identifier('item', owner.name)} = ${sql.identifier('record', keys[0]!.name)})`;
  }

  private rowOf({ table, owner, position }: RowsField): Sql {
    const values = this.columnValues(table, 'item');
    values.delete(owner.field);
    values.delete(position.field);
    return objectOf(values);
  }

  private columnValues(model: Model, alias: string): Map<string, Sql> {
    // A column that neither the trail nor the API shows may be a secret, such as a password hash.
    const isSecret = (column: ModelColumn): boolean =>
      model.audited?.exclude?.includes(column.property) === true &&
      !model.fields.some((field) => field.column === column);
    const columns = columnsOf(model).filter((column) => column !== model.version && !isSecret(column));
    return new Map(columns.map((column) => [column.field, this.valueOf(column, alias)]));
  }

  /** A relation comes with its label, unless that would name another person. */
  private valueOf(column: ModelColumn, alias: string): Sql {
    const { target, sqlType } = column;
    const value = columnSql(column, alias);
    const related = this.resources.all.find(({ model }) => model.entity === target && !model.sensitive);
    // JSON numbers would be read as floats.
    if (!related)
      return /^(numeric|bigint)$/.test(sqlType) ? sql`to_json(${value}::text)` : sql`to_json(${value})`;
    const label = related.label(this.translator.languageOf(this.unit.call.locale), 'related');
    return sql`(SELECT json_build_object('id', ${value}, 'label', ${label})
      FROM ${related.from('related')} WHERE ${related.id('related')} = ${value})`;
  }
}

function columnsOf({ columns, added }: Model): ModelColumn[] {
  return [...columns.filter(({ holdsAdded }) => !holdsAdded), ...added.map(({ column }) => column)];
}

function decrypted(model: Model, values: Values): Values {
  for (const column of columnsOf(model).filter(({ encrypted, field }) => encrypted && values[field] != null))
    values[column.field] = rawOf(fromDatabase(column, values[column.field]));
  for (const { name, table } of model.collections.filter(({ kind }) => kind === 'rows'))
    for (const item of values[name] as Values[]) decrypted(table, item);
  return values;
}

/** `json_build_object` stops at 50 pairs. */
function objectOf(values: ReadonlyMap<string, Sql>): Sql {
  return sql`(SELECT json_object_agg(name, value)
    FROM unnest(${[...values.keys()]}::text[], ARRAY[${sql.join([...values.values()])}]) AS pair (name, value))`;
}
