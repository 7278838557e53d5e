import type { JobType } from '../job-type.js';

/** Counts what a worker is running, in all and of each type. */
export class Slots {
  busy = 0;
  private readonly taken = new Map<JobType, number>();
  private readonly pauses = new Set<NodeJS.Timeout>();

  constructor(
    private readonly size: number,
    private readonly types: readonly JobType[],
    private readonly onPauseOver: () => void,
  ) {}

  get free(): number {
    return this.size - this.busy;
  }

  get pausing(): boolean {
    return this.pauses.size > 0;
  }

  /** How many more runs of each type may start now. */
  room(): Map<string, number> {
    const room = new Map<string, number>();
    for (const type of this.types) {
      const left = Math.min(this.free, type.concurrency - (this.taken.get(type) ?? 0));
      if (left > 0) room.set(type.name, left);
    }
    return room;
  }

  take(type: JobType): void {
    this.busy++;
    this.count(type, 1);
  }

  /** A pause holds back only its own type. Other types can have the slot at once. */
  release(type: JobType): void {
    this.busy--;
    if (type.pauseMs === 0) return this.count(type, -1);
    const pause = setTimeout(() => {
      this.pauses.delete(pause);
      this.count(type, -1);
      this.onPauseOver();
    }, type.pauseMs).unref();
    this.pauses.add(pause);
  }

  private count(type: JobType, change: number): void {
    this.taken.set(type, (this.taken.get(type) ?? 0) + change);
  }
}
