import type { Call } from 'keelson/core';
import type { ChangeOperation, ExportJson, TransitionJson } from '../api.js';

/** Ids by model. */
export type RecordsByModel = Record<string, string[]>;

/** A row of `keelson_audit_entries`. */
export interface EntryRow {
  id: string;
  at: Date;
  ok: boolean;
  via_agent: boolean;
  erased: boolean;
  request_id: string | null;
  user_name: string;
  kind: string;
  operation: ChangeOperation | null;
  screen: string | null;
  action: string | null;
  problem: string | null;
  model: string | null;
  record: string | null;
  /** The diff, as three arrays that line up. Triggers build them much faster than JSON. */
  fields: string[] | null;
  old_values: (string | null)[] | null;
  new_values: (string | null)[] | null;
  revealed: string[] | null;
  /** For each revealed field, the records whose value was given out. */
  revealed_for: Record<string, RecordsByModel> | null;
  reads: RecordsByModel | null;
  reason: string | null;
  transition: TransitionJson | null;
  export: ExportJson | null;
  details: Record<string, unknown> | null;
}

export type NewEntry = Partial<Omit<EntryRow, 'id' | 'at' | 'erased'>> & Pick<EntryRow, 'user_name' | 'kind'>;

/** What every entry of a call says. */
export function entryOf({ requestId, actor, facts }: Call, kind: string): NewEntry {
  return {
    kind,
    ok: true,
    request_id: requestId,
    user_name: actor.name,
    via_agent: actor.via === 'agent',
    screen: facts.screen,
    action: facts.action,
    reason: facts.reason,
    transition: facts.transition,
  };
}
