import { Injectable } from '@nestjs/common';
import { type Resource, type Sql, sql, UnitOfWork } from 'keelson/core';
import {
  columnSql,
  encryptionOf,
  inBatches,
  type ModelColumn,
  plainTextOf,
  ROW,
  ROWS_PER_STATEMENT,
} from '../../../core/src/internal.js';
import { asKey, isUntouched, restorableColumns, snapshotsOf } from './columns.js';
import { type Difference, Differences } from './differences.js';
import type { PastImport } from './import-history.js';

/** A record's old values by column name, as the database would hold them, beside these. */
export interface Entry extends Record<string, unknown> {
  _id: string;
  _erased: boolean;
  _untouched: boolean;
  _effectiveOn: string | null;
  _notes: Record<string, unknown> | null;
  /** The columns that are not at their old values, and those that are no longer at the import's. */
  _differing: string[];
  _overwritten: string[];
  /** The old snapshot of each collection, as text, so that no number loses digits. */
  _lists: (string | null)[];
}

interface Stored {
  record: string;
  version: string | null;
  digest: string | null;
  effective_on: string | null;
  difference: string | null;
}

/** Reads the old values of the records that an import updated, and compares them with what is stored now. */
@Injectable()
export class UpdateEntries {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly differences: Differences,
  ) {}

  /** Call it once the records are locked, so that it cannot bring back what an erasure has just removed. */
  async of(resource: Resource, past: PastImport): Promise<Entry[]> {
    const stored = await this.unit.query<Stored>(sql`
      SELECT record, version, digest, effective_on, difference FROM keelson_import_records
      WHERE import_id = ${past.id} AND NOT created ORDER BY ${asKey(resource, sql`record`)}`);
    const entries: Entry[] = [];
    for await (const batch of inBatches(stored, ROWS_PER_STATEMENT)) {
      const differences = new Map(
        batch.map(({ record, difference }) => [record, this.differences.decrypt(difference)]),
      );
      const given = batch.map((each) => {
        const { old, new: now } = differences.get(each.record) ?? {};
        return { ...each, difference: undefined, old_values: old, new_values: now };
      });
      for (const entry of await this.compare(resource, past, given))
        entries.push(completed(resource, entry, differences.get(entry._id)));
    }
    return entries;
  }

  private compare(resource: Resource, past: PastImport, given: object[]): Promise<Entry[]> {
    const differingFrom = (values: string): Sql => sql`ARRAY(
      SELECT pair.key FROM jsonb_each(${sql.identifier('entry', values)}::jsonb) AS pair WHERE keelson_now -> pair.key IS DISTINCT FROM pair.value)`;
    const columns = restorableColumns(resource).map(
      (column) => sql`${oldValue(column)} AS ${sql.identifier(column.name)}`,
    );
    const lists = resource.model.collections.map(
      ({ name }) => sql`entry.old_values::jsonb ->> ${name}::text`,
    );
    return this.unit.query<Entry>(sql`
      SELECT entry.record AS "_id", entry.effective_on AS "_effectiveOn", ${isUntouched(resource, past.digestedColumns)} AS "_untouched",
        ${differingFrom('old_values')} AS "_differing", ${differingFrom('new_values')} AS "_overwritten",
        ARRAY[${sql.join(lists)}]::text[] AS "_lists", ${sql.join(columns)}
      FROM json_to_recordset(${JSON.stringify(given)})
        AS entry (record text, version bigint, digest bigint, effective_on date, old_values text, new_values text)
      JOIN ${resource.from()} ON ${resource.id()} = ${asKey(resource, sql`entry.record`)},
        jsonb_concat(to_jsonb(${sql.identifier(ROW)}.*), ${snapshotsOf(resource)}) AS keelson_now,
        jsonb_populate_record(NULL::${sql.raw(resource.model.table)}, entry.old_values::jsonb) AS keelson_old
      ORDER BY ${resource.id()}`);
  }
}

/** An encrypted column has its present value, until `completed` replaces it. */
function oldValue(column: ModelColumn): Sql {
  if (column.encrypted) return columnSql(column, ROW);
  if (!column.added) return columnSql(column, 'keelson_old');
  return sql`(entry.old_values::jsonb ->> ${column.name}::text)::${sql.raw(column.sqlType)}`;
}

/** Adds what the database cannot compare. */
function completed(resource: Resource, entry: Entry, difference?: Difference): Entry {
  for (const [name, texts] of Object.entries(difference?.encrypted ?? {})) {
    const column = restorableColumns(resource).find((each) => each.name === name);
    const cipher = column && encryptionOf(column)?.cipher;
    if (!cipher) {
      entry._differing.push(name);
      continue;
    }
    const [old, imported] = texts;
    const stored = entry[column.name] as string | null;
    const now = stored && plainTextOf(column, stored);
    if (now !== old) entry._differing.push(column.name);
    if (now !== imported) entry._overwritten.push(column.name);
    entry[column.name] = old === null ? null : cipher.encrypt(old);
  }
  return Object.assign(entry, { _erased: !difference, _notes: difference?.notes ?? null });
}
