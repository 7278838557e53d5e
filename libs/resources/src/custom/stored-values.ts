import { Injectable } from '@nestjs/common';
import { Masked, Problem, type Resource, sql, UnitOfWork } from 'keelson/core';
import {
  assignmentsOf,
  columnSql,
  fromDatabase,
  inBatches,
  type ModelField,
  ROTATING_SETTING,
  ROW,
  ROWS_PER_STATEMENT,
} from '../../../core/src/internal.js';
import { Refusal } from '../validation/read-value.js';
import { unnested } from '../writing/statements.js';
import { converted } from './convert.js';

type Row = Record<string, unknown>;

/** The values that records hold for one added field, deleted records and those outside any scope included. */
@Injectable()
export class StoredValues {
  constructor(private readonly unit: UnitOfWork) {}

  /** Returns them with their records' ids. Saves wait from here on, and the table's trigger refuses those of the old form. */
  async lock(resource: Resource, { column }: ModelField): Promise<{ id: unknown; stored: unknown }[]> {
    await this.unit.query(sql`LOCK TABLE ${sql.raw(resource.model.table)} IN EXCLUSIVE MODE`);
    return this.unit.query(sql`
      SELECT ${resource.id()} AS id, ${columnSql(column, ROW)} AS stored FROM ${resource.from()}
      WHERE ${columnSql(column, ROW)} IS NOT NULL`);
  }

  /** Stores each value as `to` needs it: all of them, or none. `blame` is the input that a refusal names. */
  async convert(
    resource: Resource,
    values: readonly { id: unknown; stored: unknown }[],
    { from, to, blame }: { from: ModelField; to: ModelField; blame: string },
  ): Promise<void> {
    const { column } = to;
    const rows: Row[] = [];
    let count = 0;
    for await (const batch of inBatches(values)) {
      for (const { id, stored } of batch) {
        const value = converted(plainOf(from, stored), to);
        if (value instanceof Refusal) count++;
        rows.push({ [resource.key.property]: id, [column.property]: column.mask ? Masked.of(value) : value });
      }
    }
    if (count > 0) throw Problem.invalid({ field: blame, code: 'values_do_not_fit', params: { count } });
    if (column.name === from.column.name && column.mask?.style === from.column.mask?.style) return;

    // The trail would log a plain value beside its mask, and so keep what was to be hidden.
    const rotating = (state: string): Promise<unknown> =>
      this.unit.query(sql`SELECT set_config(${ROTATING_SETTING}, ${state}, true)`);
    await rotating((column.mask ?? from.column.mask) ? 'on' : 'off');
    for await (const batch of inBatches(rows, ROWS_PER_STATEMENT)) {
      const input = unnested([resource.key, column], batch);
      await this.unit.query(sql`
        UPDATE ${resource.from()} SET ${assignmentsOf([[column, input.value(column)]])}
        ${input.from} WHERE ${resource.id()} = ${input.value(resource.key)}`);
    }
    await rotating('off');
  }
}

function plainOf({ column, kind }: ModelField, stored: unknown): unknown {
  const loaded = fromDatabase(column, stored);
  const value: unknown = loaded instanceof Masked ? loaded.unmask() : loaded;
  return kind === 'number' ? Number(value) : value;
}
