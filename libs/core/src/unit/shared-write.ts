interface Batch<Item> {
  readonly items: Item[];
  readonly written: Promise<unknown>;
}

const MAX_BATCH = 200;

/** Lets callers who arrive while a write is under way share the next one. A lone caller waits for nobody. */
export class SharedWrite<Item> {
  private open?: Batch<Item>;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly write: (items: Item[]) => Promise<unknown>) {}

  /** Resolves once the item is written, and rejects if its write failed. */
  async add(item: Item): Promise<void> {
    if (!this.open || this.open.items.length >= MAX_BATCH) this.open = this.nextBatch();
    this.open.items.push(item);
    await this.open.written;
  }

  private nextBatch(): Batch<Item> {
    const items: Item[] = [];
    const written = this.last.then(() => {
      if (this.open?.items === items) this.open = undefined;
      return this.write(items);
    });
    this.last = written.catch(() => undefined);
    return { items, written };
  }
}
