import { Injectable } from '@nestjs/common';
import type { EffectJson } from '../api.js';
import type { Call } from '../unit/call.js';
import { UnitOfWork } from '../unit/unit-of-work.js';

const ITEMS_SHOWN = 200;

/** An effect with all its items. Give a `total` for one that can only be counted. */
export type Effect = Omit<EffectJson, 'total'> & { total?: number };

/** Puts the notes that its rules took into words. */
export interface EffectSource<Note> {
  /** Runs after the writes, in their transaction. It must return only what the actor may know. */
  describe(notes: readonly Note[]): Promise<Effect[]>;
}

/** What has been noted since `Effects.watch` began. */
export class NotedEffects {
  private readonly notes = new Map<EffectSource<unknown>, (readonly unknown[])[]>();

  of<Note>(source: EffectSource<Note>): Note[] {
    return (this.notes.get(source) ?? []).flat() as Note[];
  }

  async describe(): Promise<EffectJson[]> {
    const effects: Effect[] = [];
    for (const source of this.notes.keys()) effects.push(...(await source.describe(this.of(source))));
    return effects.map(shortened).filter(({ total }) => total > 0);
  }

  /** @internal Returns a function that takes the notes out again. */
  add<Note>(source: EffectSource<Note>, notes: readonly Note[]): () => void {
    const batches = this.notes.get(source) ?? [];
    this.notes.set(source, batches);
    batches.push(notes);
    return () => void batches.pop();
  }
}

/** Collects what follows from a change, for the previews and results of imports and bulk changes. */
@Injectable()
export class Effects {
  private readonly watched = new WeakMap<Call, NotedEffects>();

  constructor(private readonly unit: UnitOfWork) {}

  /** For rules. Notes are dropped if nothing is watching, or if their writes are rolled back. */
  note<Note>(source: EffectSource<Note>, notes: readonly Note[]): void {
    const remove = this.watched.get(this.unit.call)?.add(source, notes);
    if (remove) this.unit.onRollback(remove);
  }

  /** Runs the work, and adds `effects` to its result if there are any. */
  withResult<Result extends object>(
    work: () => Promise<Result>,
  ): Promise<Result & { effects?: EffectJson[] }> {
    return this.watch(async (noted) => {
      const result = await work();
      const effects = await noted.describe();
      return effects.length > 0 ? { ...result, effects } : result;
    });
  }

  /** Collects the notes that are taken while the work runs. */
  async watch<Result>(work: (noted: NotedEffects) => Promise<Result>): Promise<Result> {
    const { call } = this.unit;
    const outer = this.watched.get(call);
    const noted = new NotedEffects();
    this.watched.set(call, noted);
    try {
      return await work(noted);
    } finally {
      if (outer) this.watched.set(call, outer);
      else this.watched.delete(call);
    }
  }
}

function shortened({ items, total = items.length, ...effect }: Effect): EffectJson {
  const sorted = items.toSorted((a, b) => Number(!a.warning) - Number(!b.warning));
  return { ...effect, total, items: sorted.slice(0, ITEMS_SHOWN) };
}
