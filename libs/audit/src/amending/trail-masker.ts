import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { MaskStyle } from '../../../core/src/api.js';
import { inBatches, looksMasked, MASK, maskOf, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { Chain } from '../sealing/chain.js';
import type { EntryRow } from '../trail/entry-row.js';
import { Amendments, isAmendable } from './amendments.js';

type Values = { id: string } & Pick<EntryRow, 'fields' | 'old_values' | 'new_values' | 'export'>;

/** Takes the values of a field that has just been masked out of the trail. */
@Injectable()
export class TrailMasker {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly chain: Chain,
    private readonly amendments: Amendments,
  ) {}

  async mask(model: string, field: string, style: MaskStyle): Promise<void> {
    await this.chain.lock();
    const entries = await this.unit.query<Values>(sql`
      SELECT id, CASE WHEN model = ${model} THEN fields END AS fields, old_values, new_values, export
      FROM keelson_audit_entries
      WHERE ${isAmendable} AND (model = ${model} AND ${field} = ANY (fields) OR strpos(export ->> 'filters', ${`${field}"`}) > 0)`);
    if (entries.length === 0) return;
    const cause = await this.amendments.logCause({
      kind: 'masking',
      model,
      record: null,
      details: { field },
    });
    for await (const batch of inBatches(entries, ROWS_PER_STATEMENT)) {
      const ids = batch.map(({ id }) => id);
      await this.amendments.apply(cause, ids, () =>
        this.store(batch.map((each) => masked(each, field, style))),
      );
    }
  }

  /** With the old salt, the sealed digest could confirm a guess at a value. */
  private async store(entries: readonly Values[]): Promise<void> {
    await this.unit.query(sql`
      UPDATE keelson_audit_entries AS entry
      SET old_values = given.old_values, new_values = given.new_values, export = given.export, salt = gen_random_uuid()
      FROM jsonb_populate_recordset(NULL::keelson_audit_entries, ${JSON.stringify(entries)}) AS given
      WHERE entry.id = given.id`);
  }
}

function masked(entry: Values, field: string, style: MaskStyle): Values {
  // An earlier mask may show more than the new one.
  const diff = (values: Values['old_values']): Values['old_values'] =>
    values &&
    values.map((value, at) =>
      value === null || entry.fields?.[at] !== field
        ? value
        : maskOf(value, looksMasked(value) ? 'full' : style),
    );
  const filters = entry.export?.filters.map((filter) =>
    `.${filter.field}`.endsWith(`.${field}`) ? { ...filter, values: [MASK] } : filter,
  );
  return {
    ...entry,
    old_values: diff(entry.old_values),
    new_values: diff(entry.new_values),
    export: entry.export && { ...entry.export, filters: filters ?? [] },
  };
}
