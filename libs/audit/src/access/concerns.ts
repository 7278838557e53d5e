import { type Sql, sql } from 'keelson/core';
import { exportedKey } from '../trail/exported-key.js';

/** Ids by model. */
export type RecordSet = ReadonlyMap<string, readonly string[]>;

/** Entries that name one of the records as theirs. */
export function isAbout(records: RecordSet): Sql {
  return sql.or(...[...records].map(([model, ids]) => sql`model = ${model} AND record = ANY (${ids})`));
}

/** Entries that list one of the records as read. */
export function readsAny(records: RecordSet): Sql {
  const each = [...records].flatMap(([model, ids]) => ids.map((id) => JSON.stringify({ [model]: [id] })));
  return sql`(reads IS NOT NULL AND reads @> ANY (${each}::jsonb[]))`;
}

/** The same entries, in a form that has no index but is cheap to test on each row. */
export function readsAnyByScan(records: RecordSet): Sql {
  return sql.or(...[...records].map(([model, ids]) => sql`reads -> ${model}::text ?| ${ids}::text[]`));
}

/** Exports that held one of the records. */
export function exportsAny(records: RecordSet): Sql {
  return sql.or(
    ...[...records].map(
      ([model, ids]) => sql`model = ${model} AND id = ANY (ARRAY(
        SELECT entry_id FROM keelson_audit_exported WHERE ids && ${ids.map(exportedKey)}::uuid[]))`,
    ),
  );
}

export function concerns(records: RecordSet): Sql {
  return sql.or(isAbout(records), readsAnyByScan(records), exportsAny(records));
}
