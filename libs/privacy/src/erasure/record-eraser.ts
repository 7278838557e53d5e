import { Injectable } from '@nestjs/common';
import { type Model, type Sql, sql, UnitOfWork } from 'keelson/core';
import { randomUUID } from 'node:crypto';
import { ERASED, type RecordSet } from '../../../audit/src/internal.js';
import { assignmentsOf, type ModelField, storedTextOf } from '../../../core/src/internal.js';
import type { ErasureItem } from '../api.js';
import { isAmong, isOwnedBy, isUnique, keyOf, mayBeEmpty, tableOf } from '../map/columns.js';
import { DataMap } from '../map/data-map.js';
import type { Holding } from '../map/holdings.js';

/** Deletes or blanks a person's stored records, as each model's policy says. */
@Injectable()
export class RecordEraser {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly map: DataMap,
  ) {}

  plan(records: RecordSet): ErasureItem[] {
    return this.each(records).flatMap(([holding, ids]): ErasureItem[] => {
      const { model, subject, onErasure, erasable, emptied, erasableInRows } = holding;
      const item = (outcome: ErasureItem['outcome'], fields: string[]): ErasureItem => ({
        name: model.name,
        source: 'model',
        outcome,
        count: ids.length,
        fields,
      });
      if (onErasure === 'delete') return [item('deleted', [])];
      const blanked = [
        ...[...erasable, ...emptied].map(({ name }) => name),
        ...erasableInRows.map(({ rows, field }) => `${rows.name}.${field.name}`),
      ];
      const kept = model.allFields
        .map(({ name }) => name)
        .filter((name) => !blanked.includes(name) && name !== subject.field);
      return [...(blanked.length > 0 ? [item('blanked', blanked)] : []), item('kept', kept)];
    });
  }

  async erase(records: RecordSet): Promise<void> {
    for (const [{ model, onErasure, erasable, emptied, erasableInRows }, ids] of this.each(records)) {
      if (onErasure === 'delete') {
        await this.unit.query(sql`DELETE FROM ${tableOf(model)} WHERE ${isAmong(model, ids)}`);
        continue;
      }
      await this.blank(model, erasable, isAmong(model, ids));
      for (const each of emptied)
        await this.unit.query(sql`DELETE FROM ${tableOf(each.table)} WHERE ${isOwnedBy(each, ids)}`);
      for (const { rows, field } of erasableInRows)
        await this.blank(rows.table, [field], isOwnedBy(rows, ids));
    }
  }

  private async blank(model: Model, fields: readonly ModelField[], where: Sql): Promise<void> {
    if (fields.length === 0) return;
    const update = (rows: Sql): Promise<unknown> => {
      const blanks = assignmentsOf(fields.map((field) => [field.column, blankOf(field)]));
      return this.unit.query(sql`UPDATE ${tableOf(model)} SET ${blanks} WHERE ${rows}`);
    };
    if (!fields.some(({ column }) => column.encrypted && !mayBeEmpty(column)))
      return void (await update(where));
    // Each row needs a ciphertext of its own.
    const rows = await this.unit.query<{ id: string }>(
      sql`SELECT ${keyOf(model)} AS id FROM ${tableOf(model)} WHERE ${where}`,
    );
    for (const { id } of rows) await update(isAmong(model, [id]));
  }

  private each(records: RecordSet): [Holding, readonly string[]][] {
    return [...records].flatMap(([name, ids]) => {
      const holding = this.map.holdings.find(({ model }) => model.name === name);
      return holding ? [[holding, ids]] : [];
    });
  }
}

export function blankOf({ column }: ModelField): Sql {
  if (mayBeEmpty(column)) return sql`NULL`;
  if (column.encrypted)
    return sql`${storedTextOf(column, isUnique(column) ? `${ERASED} ${randomUUID()}` : ERASED)}`;
  return isUnique(column) ? sql`${ERASED} || ' ' || left(gen_random_uuid()::text, 13)` : sql`${ERASED}`;
}
