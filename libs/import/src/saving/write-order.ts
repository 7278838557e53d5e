import { inBatches, ROWS_PER_STATEMENT } from '../../../core/src/internal.js';
import { inDependencyOrder } from '../rows/dependencies.js';
import type { ImportRow } from '../rows/import-row.js';

/**
 * Yields the rows of each statement, once `check` has run on them. New rows come first, each after those that it
 * points to, and then the updates, which may point to any of them.
 */
export async function* inWriteOrder(
  rows: readonly ImportRow[],
  check?: (rows: readonly ImportRow[]) => Promise<void>,
): AsyncGenerator<ImportRow[]> {
  const { ordered, circular } = inDependencyOrder(rows.filter((row) => !row.stored));
  for await (const batch of inBatches(ordered, ROWS_PER_STATEMENT)) {
    await check?.(batch);
    yield batch;
  }
  // Foreign keys are checked when a statement ends, so rows that point to each other must share one.
  await check?.(circular);
  yield circular;

  // Checked together, since half of a reorganisation can break a rule that the whole of it keeps.
  const updates = rows.filter((row) => row.stored);
  await check?.(updates);
  yield* inBatches(updates, ROWS_PER_STATEMENT);
}
