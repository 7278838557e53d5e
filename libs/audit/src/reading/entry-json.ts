import type { AuditEntryJson, ChangeJson } from '../api.js';
import type { EntryRow } from '../trail/entry-row.js';
import type { VisibleRow } from './visible-entries.js';

/** An entry in the API's shape. It checks no rights: for a client, pass a row from `VisibleEntries`. */
export function entryJson(row: EntryRow & Partial<VisibleRow>): AuditEntryJson {
  const changes = (row.fields ?? []).flatMap((field, index): ChangeJson[] =>
    isHidden(field, row.hidden)
      ? []
      : [{ field, old: row.old_values?.[index] ?? null, new: row.new_values?.[index] ?? null }],
  );
  return {
    id: row.id,
    at: row.at.toISOString(),
    requestId: row.request_id,
    kind: row.kind,
    screen: row.screen,
    action: row.action,
    ok: row.ok,
    user: row.user_name,
    model: row.model,
    record: row.record,
    changes,
    operation: row.operation ?? undefined,
    revealed: row.revealed ?? undefined,
    reads: row.reads
      ? Object.entries(row.reads).flatMap(([model, ids]) => ids.map((id) => ({ model, id })))
      : undefined,
    reason: row.reason ?? undefined,
    transition: row.transition ?? undefined,
    export: row.export ?? undefined,
    viaAgent: row.via_agent || undefined,
    problem: row.problem ?? undefined,
    details: row.details ?? undefined,
    erased: row.erased || undefined,
    withheld: row.withheld || undefined,
  };
}

/** `lines.0.cost` is hidden with `lines`, and with `lines.cost`. */
function isHidden(field: string, hidden: readonly string[] = []): boolean {
  const [, rows, inner] = /^([^.]+)\.-?\d+\.(.+)$/.exec(field) ?? [];
  return hidden.some((name) => name === field || (rows && (name === rows || name === `${rows}.${inner}`)));
}
