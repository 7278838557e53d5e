import { setImmediate } from 'node:timers/promises';

/** Other requests wait while a batch of ledgers is worked out, at about a millisecond each. */
const SIZE = 100;

/** Cuts a list of people into pieces whose facts fit in memory together. */
export function* batchesOf<Item>(items: readonly Item[], size = SIZE): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Hands out the items one by one, and lets other requests run after each batch. */
export async function* inTurns<Item>(items: readonly Item[]): AsyncGenerator<Item> {
  for (const batch of batchesOf(items)) {
    yield* batch;
    await setImmediate();
  }
}
