import { setImmediate } from 'node:timers/promises';

/** Small enough that other requests never wait long for the event loop, large enough that a query pays off. */
const BATCH_SIZE = 2_000;

/** Hands out the items a batch at a time, and lets other requests run in between. */
export async function* inBatches<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
    await setImmediate();
  }
}
