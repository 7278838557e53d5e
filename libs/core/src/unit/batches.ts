import { setImmediate } from 'node:timers/promises';

/** A few milliseconds of work. Another user's request waits for one such batch at each of its steps. */
const ROWS_PER_TURN = 250;

/** Enough that the round trip no longer counts. */
export const ROWS_PER_STATEMENT = 2_000;

/** Hands out the items a batch at a time, and lets other requests run in between. */
export async function* inBatches<Item>(items: readonly Item[], size = ROWS_PER_TURN): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    yield items.slice(start, start + size);
    await setImmediate();
  }
}
