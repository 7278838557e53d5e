import { Injectable } from '@nestjs/common';
import { Connections, prepared, Problem, type Sql, sql, UnitOfWork } from 'keelson/core';
import { SharedWrite } from '../../../core/src/internal.js';
import type { NotedExport } from './call-notes.js';
import type { NewEntry } from './entry-row.js';
import { exportedKey } from './exported-key.js';

const columns = `ok, via_agent, request_id, user_name, kind, screen, action, problem, model, record,
  fields, old_values, new_values, revealed, revealed_for, reads, reason, transition, export, details`;
const insertHead = sql.raw(`INSERT INTO keelson_audit_entries (${columns}) SELECT ${columns}`);
const insert = (entries: string): Sql =>
  sql`${insertHead} FROM jsonb_populate_recordset(NULL::keelson_audit_entries, ${`[${entries}]`})`;

// A part this small stays in its table's page, so a search reads one part and not the whole export.
const IDS_IN_A_PART = 100;
const IDS_IN_A_STATEMENT = 50 * IDS_IN_A_PART;
const insertExported = `INSERT INTO keelson_audit_exported (entry_id, part, ids)
  SELECT $1, $2 + start / ${IDS_IN_A_PART}, given[start + 1 : start + ${IDS_IN_A_PART}]
  FROM (SELECT string_to_array($3, ',')::uuid[] AS given OFFSET 0) AS list,
    generate_series(0, cardinality(given) - 1, ${IDS_IN_A_PART}) AS start`;

export function auditUnavailable(cause: unknown): Problem {
  return new Problem(503, 'audit_unavailable', {}, { cause, headers: { 'Retry-After': '5' } });
}

/** Stores the entries that the app, rather than a trigger, has to tell. */
@Injectable()
export class EntryWriter {
  private readonly shared: SharedWrite<string>;

  constructor(
    private readonly unit: UnitOfWork,
    connections: Connections,
  ) {
    this.shared = new SharedWrite((entries) => connections.query(prepared(insert(entries.join()))));
  }

  /** With the unit's commit, if it has begun a transaction. Otherwise concurrent calls share one insert. */
  async write(entries: readonly NewEntry[]): Promise<void> {
    if (entries.length === 0) return;
    const json = entries.map(storable).join();
    if (this.unit.inTransaction) this.unit.defer(prepared(insert(json)), auditUnavailable);
    else await this.shared.add(json);
  }

  /** Always in the unit's transaction. Returns the entry's id. */
  async writeOne(entry: NewEntry): Promise<string> {
    const [row] = await this.unit.query<{ id: string }>(sql`${insert(storable(entry))} RETURNING id`);
    return (row as { id: string }).id;
  }

  async writeExport({ entry, ids }: NotedExport): Promise<void> {
    const entryId = await this.writeOne(entry);
    for (let start = 0; start < ids.length; start += IDS_IN_A_STATEMENT) {
      const keys = ids.slice(start, start + IDS_IN_A_STATEMENT).map(exportedKey);
      await this.unit.query(insertExported, [entryId, start / IDS_IN_A_PART, keys.join()]);
    }
  }
}

// An index refuses longer keys.
const MAX_KEY_LENGTH = 500;

/** The entry as JSON that PostgreSQL is sure to take, since one bad entry would fail all that share its insert. */
function storable(entry: NewEntry): string {
  const json = JSON.stringify({
    ...entry,
    user_name: entry.user_name.slice(0, MAX_KEY_LENGTH),
    record: entry.record?.slice(0, MAX_KEY_LENGTH),
  });
  if (!json.includes('\\u')) return json;
  // `JSON.stringify` escapes NUL and lone surrogates, and no other surrogates.
  return json.replace(/\\\\|\\u(0000|d[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}
