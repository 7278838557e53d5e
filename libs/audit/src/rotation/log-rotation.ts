import type { RunSql } from '../../../core/src/internal.js';

/** Adds an entry of kind `rotation`, and returns its id. A migration has no unit of work, so it is plain SQL. */
export async function logRotation(run: RunSql, details: object, retiredKeys?: string): Promise<string> {
  const [entry] = await run<{ id: string }>(
    `INSERT INTO keelson_audit_entries (user_name, kind, details, new_values) VALUES ('key-rotation', 'rotation', $1, $2) RETURNING id`,
    [JSON.stringify(details), retiredKeys ? [retiredKeys] : null],
  );
  return entry!.id;
}
