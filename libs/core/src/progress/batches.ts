import { Injectable } from '@nestjs/common';
import type { ProgressJson } from '../api.js';
import { inBatches } from '../unit/batches.js';
import type { Call } from '../unit/call.js';
import { UnitOfWork } from '../unit/unit-of-work.js';

type Report = (progress: ProgressJson) => void;

export const PROGRESS_HEADER = 'x-keelson-progress';

/** Whoever has a key can read its counts, so a short one, which others could guess, is ignored. */
const KEY = /^[\w-]{20,100}$/;

/** Cuts long work into batches. Other requests run in between, and the caller can ask how far it has come. */
@Injectable()
export class Batches {
  private readonly byKey = new Map<string, ProgressJson>();
  /** For each call that is inside a batch, what a further loop reports to. */
  private readonly inner = new WeakMap<Call, Report>();

  constructor(private readonly unit: UnitOfWork) {}

  /** A loop within another counts as a part of the outer one's batch. */
  async *of<Item>(items: readonly Item[], size = 100): AsyncGenerator<Item[]> {
    const { call } = this.unit;
    const outer = this.inner.get(call);
    const report = outer ?? ((progress) => this.publish(call, progress));
    const total = items.length;
    let done = 0;
    try {
      for await (const batch of inBatches(items, size)) {
        report({ done, total });
        this.inner.set(call, (part) =>
          report({ done: done + (batch.length * part.done) / part.total, total }),
        );
        yield batch;
        done += batch.length;
      }
    } finally {
      if (outer) this.inner.set(call, outer);
      else this.inner.delete(call);
    }
  }

  /** @internal Of a request that this process is serving. */
  progressOf(key: string): ProgressJson | undefined {
    return this.byKey.get(key);
  }

  private publish({ request }: Call, { done, total }: ProgressJson): void {
    const key = request?.header(PROGRESS_HEADER) ?? '';
    const response = request?.res;
    if (!KEY.test(key) || !response || response.closed) return;
    if (!this.byKey.has(key)) response.once('close', () => this.byKey.delete(key));
    this.byKey.set(key, { done: Math.floor(done), total });
  }
}
