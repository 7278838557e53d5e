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
  return sql.or(isAbout(records), readsAny(records), exportsAny(records));
}
