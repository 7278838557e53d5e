import { Injectable } from '@nestjs/common';
import { containsText, type Sql, sql, UnitOfWork } from 'keelson/core';
import type { AuditEntryJson } from '../api.js';
import { entryJson } from '../reading/entry-json.js';
import { EncryptedValues } from '../trail/encrypted-values.js';
import type { EntryRow } from '../trail/entry-row.js';
import { isAbout, type RecordSet } from './concerns.js';

/** A deleted record, as the trail last saw it. */
export interface DeletedRecord {
  readonly id: string;
  /** By field. Masked ones are masks, and erased ones are absent. */
  readonly values: Readonly<Record<string, string | null | undefined>>;
}

/** What the trail still holds of records. The caller must check permissions. */
@Injectable()
export class PastRecords {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly encrypted: EncryptedValues,
  ) {}

  /** Every change to the records, oldest first and with its values. */
  async changes(records: RecordSet): Promise<AuditEntryJson[]> {
    const rows = await this.unit.read<EntryRow>(sql`
      SELECT * FROM keelson_audit_entries WHERE ${isAbout(records)} AND ok AND fields IS NOT NULL AND kind <> 'read' ORDER BY id`);
    return rows.map((row) => entryJson(this.encrypted.decrypted(row)));
  }

  /** Returns the old value from each change to a record, and from its deletion. Masked ones are masks. */
  formerValues(model: string, id: string): Promise<{ field: string; value: string }[]> {
    return this.unit.read(sql`
      SELECT field, value FROM keelson_audit_entries, unnest(fields, old_values) AS change (field, value)
      WHERE model = ${model} AND record = ${id} AND ok AND value IS NOT NULL`);
  }

  /** Returns the old values of these fields that match a regular expression, in all records but one. */
  async formerValuesLike(
    model: string,
    fields: readonly string[],
    pattern: string,
    except?: string,
  ): Promise<string[]> {
    const rows = await this.unit.read<{ value: string }>(sql`
      SELECT DISTINCT value FROM keelson_audit_entries, unnest(fields, old_values) AS change (field, value)
      WHERE model = ${model} AND record IS DISTINCT FROM ${except} AND ok AND field = ANY (${fields}) AND value ~ ${pattern}`);
    return rows.map(({ value }) => value);
  }

  async deleted(model: string, id: string): Promise<DeletedRecord | undefined> {
    return (await this.deletions(model, sql`record = ${id}`, 1))[0];
  }

  /** Those whose field had this value, such as the id of the record that they pointed to. */
  deletedWith(model: string, field: string, value: string): Promise<DeletedRecord[]> {
    return this.deletions(model, sql`${lastValue(field)} = ${value}`);
  }

  deletedContaining(model: string, field: string, words: string, limit: number): Promise<DeletedRecord[]> {
    return this.deletions(model, containsText(lastValue(field), words), limit);
  }

  private async deletions(model: string, where: Sql, limit?: number): Promise<DeletedRecord[]> {
    const rows = await this.unit.read<Pick<EntryRow, 'fields' | 'old_values'> & { record: string }>(sql`
      SELECT record, fields, old_values FROM keelson_audit_entries
      WHERE operation = 'delete' AND model = ${model} AND ${where} ORDER BY id DESC LIMIT ${limit}`);
    return rows.map(({ record, fields, old_values }) => ({
      id: record,
      values: Object.fromEntries((fields ?? []).map((field, index) => [field, old_values?.[index]])),
    }));
  }
}

function lastValue(field: string): Sql {
  return sql`old_values[array_position(fields, ${field})]`;
}
