import type { FieldError, UnitOfWork } from 'keelson/core';
import { failDependents } from '../rows/dependencies.js';
import type { ImportRow } from '../rows/import-row.js';

/** What to tell a row that the database refused. Nothing if the error is not about the data. */
export type Explain = (error: unknown) => FieldError | undefined;

/** Halves a group of rows that the database refuses until each row at fault is alone, and fails only those. */
export async function writeOrSplit(
  unit: UnitOfWork,
  group: ImportRow[],
  write: (rows: ImportRow[]) => Promise<void>,
  explain: Explain,
): Promise<void> {
  failDependents(group);
  const rows = group.filter((row) => !row.failed);
  if (rows.length === 0) return;
  try {
    await unit.savepoint(() => write(rows));
  } catch (error) {
    const fault = explain(error);
    if (!fault) throw error;
    if (rows.length === 1) return rows[0]!.fail(fault);
    const half = Math.ceil(rows.length / 2);
    await writeOrSplit(unit, rows.slice(0, half), write, explain);
    await writeOrSplit(unit, rows.slice(half), write, explain);
  }
}
