import type { Dependency } from './dependents.js';

/** Which of an import's new records can go, and in what order, given that they may point to each other. */
export class RemovalOrder {
  private readonly going: Set<string>;
  private readonly targets = new Map<string, string[]>();
  /** The records that stay only because something that stays points to them. */
  readonly needed: string[] = [];

  constructor(candidates: readonly string[], dependencies: readonly Dependency[]) {
    this.going = new Set(candidates);
    const pinned: string[] = [];
    for (const { id, dependent } of dependencies) {
      if (dependent === null || !this.going.has(dependent)) pinned.push(id);
      else if (dependent !== id) this.targets.set(dependent, [...this.targetsOf(dependent), id]);
    }
    this.pin(pinned);
  }

  goes(id: string): boolean {
    return this.going.has(id);
  }

  /** Keeps a record, and with it all that it points to. */
  keep(id: string): void {
    this.going.delete(id);
    this.pin(this.targetsOf(id));
  }

  /** Each record before those that it points to. Records in or behind a circle have no such order. */
  sorted(): { ordered: string[]; circular: string[] } {
    const pointers = new Map<string, number>();
    for (const id of this.going)
      for (const target of this.targetsOf(id)) pointers.set(target, (pointers.get(target) ?? 0) + 1);
    const ordered = [...this.going].filter((id) => !pointers.has(id));
    for (const id of ordered) {
      for (const target of this.targetsOf(id)) {
        pointers.set(target, pointers.get(target)! - 1);
        if (pointers.get(target) === 0 && this.goes(target)) ordered.push(target);
      }
    }
    return { ordered, circular: [...this.going].filter((id) => pointers.get(id)) };
  }

  private pin(ids: readonly string[]): void {
    const queue = [...ids];
    for (const id of queue) {
      if (!this.going.delete(id)) continue;
      this.needed.push(id);
      queue.push(...this.targetsOf(id));
    }
  }

  private targetsOf(id: string): string[] {
    return this.targets.get(id) ?? [];
  }
}
