import type { ImportRow } from './import-row.js';

/** Fails each of the rows that points, directly or through others, to a new row that failed. */
export function failDependents(rows: readonly ImportRow[]): void {
  const failed = new Set<ImportRow>();
  for (const { needs } of rows) for (const need of needs ?? []) if (need.row.failed) failed.add(need.row);
  if (failed.size === 0) return;
  const dependents = dependentsByRow(rows);
  for (const cause of failed) {
    for (const { field, row } of dependents.get(cause) ?? []) {
      failed.add(row);
      row.fail({ field, code: 'related_row_failed', params: { row: cause.number } });
    }
  }
}

/** Puts each row after those that it points to. Rows in or behind a circle have no such order. */
export function inDependencyOrder(rows: readonly ImportRow[]): {
  ordered: ImportRow[];
  circular: ImportRow[];
} {
  const dependents = dependentsByRow(rows);
  const waiting = new Map(rows.filter((row) => row.needs).map((row) => [row, row.needs!.length]));
  const ordered = rows.filter((row) => !row.needs);
  for (const ready of ordered) {
    for (const { row } of dependents.get(ready) ?? []) {
      const left = waiting.get(row)! - 1;
      waiting.set(row, left);
      if (left === 0) ordered.push(row);
    }
  }
  return { ordered, circular: rows.filter((row) => (waiting.get(row) ?? 0) > 0) };
}

export function dependentsByRow(
  rows: readonly ImportRow[],
): Map<ImportRow, { field: string; row: ImportRow }[]> {
  const dependents = new Map<ImportRow, { field: string; row: ImportRow }[]>();
  for (const row of rows) {
    for (const { field, row: needed } of row.needs ?? []) {
      if (!dependents.has(needed)) dependents.set(needed, []);
      dependents.get(needed)!.push({ field, row });
    }
  }
  return dependents;
}
