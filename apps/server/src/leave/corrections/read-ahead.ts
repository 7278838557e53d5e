import { setImmediate } from 'node:timers/promises';

/** Hands out what is read for each item, while the database already works on the next. */
export async function* readAhead<Item, Read extends object>(
  items: AsyncIterable<Item>,
  read: (item: Item) => Promise<Read>,
): AsyncGenerator<Read> {
  let pending: Promise<Read> | undefined;
  try {
    for await (const item of items) {
      const ready = await pending;
      pending = read(item);
      // This sends the statement, and keeps its failure from counting as unhandled.
      await Promise.race([pending, setImmediate()]);
      if (ready) yield ready;
    }
    if (pending) yield await pending;
  } finally {
    // If the caller has failed, no statement may be left to run after its rollback.
    await pending?.catch(() => undefined);
  }
}
