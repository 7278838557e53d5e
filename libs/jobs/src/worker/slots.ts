import type { JobType } from '../job-type.js';
import type { Attempt } from './attempt.js';

/** With this many slots, a worker is quicker filling one half while the store is busy with the other. */
const SPLIT_FROM = 16;

/** One round trip to the store: the successes that it reports, and the room that it may fill. */
export interface Trade {
  succeeded: Attempt[];
  slots: number;
  types: Map<string, number>;
}

/**
 * Keeps a worker within its limits, in all and for each type. An attempt has its slot from the claim until the store
 * knows how it ended, so the store never shows a worker with more runs than it has slots.
 */
export class Slots {
  readonly held = new Set<Attempt>();
  readonly trades = new Set<Trade>();
  private readonly succeeded: Attempt[] = [];
  private readonly running = new Map<string, number>();
  private pauses = 0;
  private readonly share: number;

  constructor(
    private readonly size: number,
    private readonly types: readonly JobType[],
    private readonly onPauseOver: () => void,
  ) {
    this.share = size >= SPLIT_FROM ? Math.ceil(size / 2) : size;
  }

  get empty(): boolean {
    return this.held.size === 0 && this.trades.size === 0;
  }

  get unreported(): boolean {
    return this.succeeded.length > 0;
  }

  get pausing(): boolean {
    return this.pauses > 0;
  }

  /** Sets the next trade's room aside. Answers nothing if it would have nothing to report or to fill. */
  open(claiming: boolean): Trade | undefined {
    const succeeded = this.succeeded.splice(0, this.share);
    let free = claiming ? this.size - this.held.size + succeeded.length : 0;
    for (const trade of this.trades) free -= Math.max(0, trade.slots - trade.succeeded.length);
    const slots = Math.max(0, Math.min(free, this.share));

    const types = new Map<string, number>();
    for (const { name, concurrency } of this.types) {
      let left = concurrency - (this.running.get(name) ?? 0);
      for (const trade of this.trades) left -= trade.types.get(name) ?? 0;
      if (Math.min(left, slots) > 0) types.set(name, Math.min(left, slots));
    }
    if (succeeded.length === 0 && types.size === 0) return undefined;
    const trade = { succeeded, slots, types };
    this.trades.add(trade);
    return trade;
  }

  close(trade: Trade): void {
    this.trades.delete(trade);
    for (const attempt of trade.succeeded) this.held.delete(attempt);
  }

  /** Keeps the successes of a trade that failed for the next one. */
  cancel(trade: Trade): void {
    this.trades.delete(trade);
    this.succeeded.unshift(...trade.succeeded);
  }

  take(attempt: Attempt): void {
    this.held.add(attempt);
    this.count(attempt.type, 1);
  }

  /** A pause holds back only its own type. */
  end(attempt: Attempt, succeeded: boolean): void {
    const { type } = attempt;
    if (succeeded) this.succeeded.push(attempt);
    if (type.pauseMs === 0) return this.count(type, -1);
    this.pauses++;
    setTimeout(() => {
      this.pauses--;
      this.count(type, -1);
      this.onPauseOver();
    }, type.pauseMs).unref();
  }

  private count({ name }: JobType, change: number): void {
    this.running.set(name, (this.running.get(name) ?? 0) + change);
  }
}
