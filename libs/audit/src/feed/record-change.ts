import { sql } from 'keelson/core';
import type { ChangeJson, ChangeOperation, TransitionJson } from '../api.js';
import type { EntryRow } from '../trail/entry-row.js';

/** A committed change to one record. */
export interface RecordChange {
  /** The id of its audit entry. It is the same in every delivery, and grows with each change to a record. */
  readonly id: string;
  readonly at: Date;
  readonly model: string;
  /** The record's key, as text. */
  readonly record: string;
  readonly operation: ChangeOperation;
  /** The fields that changed, with their values as the trail has them: text, and masks for masked ones. */
  readonly fields: readonly ChangeJson[];
  /** The user's sign-in name, `job:<name>`, or `db:<role>` for a statement that did not come through the app. */
  readonly actor: string;
  readonly requestId: string | null;
  readonly transition?: TransitionJson;
}

/** What `changeOf` reads, from a row of the trail named `entry`. */
export const changeColumns = sql`entry.id, entry.at, entry.model, entry.record, entry.operation, entry.fields,
  entry.old_values, entry.new_values, entry.user_name, entry.request_id, entry.transition`;

export function changeOf(row: EntryRow): RecordChange {
  return {
    id: row.id,
    at: row.at,
    model: row.model as string,
    record: row.record as string,
    operation: row.operation as ChangeOperation,
    fields: (row.fields ?? []).map((field, index) => ({
      field,
      old: row.old_values?.[index] ?? null,
      new: row.new_values?.[index] ?? null,
    })),
    actor: row.user_name,
    requestId: row.request_id,
    transition: row.transition ?? undefined,
  };
}
