import type { LoggerService } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { JobType } from '../job-type.js';
import type { JobStore } from '../store/job-store.js';
import type { ClaimedRun, Setback } from '../store/records.js';
import { Alarm, within } from './alarm.js';
import { Attempt } from './attempt.js';
import { setbackFor } from './failure.js';
import { LeaseKeeper, type LeaseTerms } from './lease-keeper.js';
import { Outage } from './outage.js';
import { Slots, type Trade } from './slots.js';

export const HEARTBEAT_MS = 10_000;
/** How long a stopping worker waits for the store to take its last report. Leases cover what it cannot tell. */
const LAST_REPORT_MS = 5000;

export interface WorkerSetup extends LeaseTerms {
  store: JobStore;
  types: readonly JobType[];
  slots: number;
  pollMs: number;
  logger: LoggerService;
  now(): Date;
  perform(attempt: Attempt): Promise<void>;
  onFailure(attempt: Attempt, error: unknown, setback: Setback): void;
}

/** The claim loop: it trades the attempts that ended for as many new runs as there are free slots. */
export class Worker {
  readonly id = `${hostname()}:${process.pid}:${randomBytes(3).toString('hex')}`;

  private readonly types: Map<string, JobType>;
  private readonly alarm = new Alarm();
  private readonly slots: Slots;
  private readonly outage: Outage;
  private readonly setBack = new Map<Attempt, Setback>();
  private readonly idlers: { resolve(): void; reject(error: unknown): void }[] = [];
  private phase: 'claiming' | 'finishing' | 'leaving' = 'claiming';
  /** Whether anything has happened since the last trade began that could make another worthwhile. */
  private stirred = false;
  private sweepAt = 0;
  private beatAt = 0;
  /** While the store is away, when to try it next. */
  private restUntil = 0;
  private done: Promise<void> | undefined;

  constructor(private readonly setup: WorkerSetup) {
    this.types = new Map(setup.types.map((type) => [type.name, type]));
    this.slots = new Slots(setup.slots, setup.types, () => this.stir());
    this.outage = new Outage('The job worker', setup.logger);
  }

  start(): void {
    this.done ??= this.work();
  }

  /** Looks for runs of a type now, without waiting for the next poll. */
  wake(name: string): void {
    const type = this.types.get(name);
    // Only a sweep lets the next run of a scheduled job through.
    if (type?.schedule) this.sweepAt = 0;
    if (type) this.stir();
  }

  /** Resolves when nothing is running here and nothing is due. */
  idle(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.idlers.push({ resolve, reject });
      this.stir();
    });
  }

  /** Claims no more, gives running jobs the grace period to end, and hands the rest back. */
  async stop(graceMs: number): Promise<void> {
    this.phase = 'finishing';
    this.stir();
    await within(graceMs, this.done);
    this.phase = 'leaving';
    this.restUntil = 0;
    for (const attempt of this.slots.held) attempt.interrupt('shutdown');
    this.stir();
    await within(LAST_REPORT_MS, this.done);
  }

  private stir(): void {
    this.stirred = true;
    this.alarm.ring();
  }

  private async work(): Promise<void> {
    const { store, pollMs, leaseMs } = this.setup;
    const keeper = new LeaseKeeper(store, this.slots.held, this.setup);
    const keeping = setInterval(() => void keeper.tick(), Math.min(pollMs, leaseMs / 6));
    const unwatch = store.watch((type) => this.wake(type));

    for (;;) {
      if (performance.now() >= this.restUntil) await this.round().catch((error: unknown) => this.rest(error));
      const resting = performance.now() < this.restUntil;
      if ((this.phase !== 'claiming' && this.slots.empty) || (this.phase === 'leaving' && resting)) break;
      await this.alarm.sleep((resting ? this.restUntil : this.sweepAt) - performance.now());
      // Lets every handler that is about to end do so, so that one trade reports them all.
      if (this.slots.held.size > 0) await new Promise(setImmediate);
    }

    clearInterval(keeping);
    await Promise.allSettled([unwatch(), store.signOff(this.id)]);
  }

  private async round(): Promise<void> {
    // Only a round that began with nothing in hand can show that nothing is left.
    const idlers = this.slots.empty && !this.slots.pausing ? this.idlers.length : 0;
    for (const [attempt, setback] of this.setBack) {
      await this.setup.store.setBack(attempt.run, setback, this.setup.now());
      this.setBack.delete(attempt);
      this.slots.held.delete(attempt);
      if (attempt.type.schedule) this.wake(attempt.type.name);
    }
    if (idlers > 0 || performance.now() >= this.sweepAt) await this.sweep();

    const trade = this.stirred && this.slots.trades.size < 2 && this.slots.open(this.phase === 'claiming');
    if (trade) {
      this.stirred = false;
      const trading = this.trade(trade);
      if (idlers > 0) await trading;
    }
    if (this.slots.empty) for (const idler of this.idlers.splice(0, idlers)) idler.resolve();
    if (this.slots.empty && !this.slots.pausing && this.idlers.length > 0) this.stir();
  }

  private async sweep(): Promise<void> {
    const { store, now, pollMs, slots } = this.setup;
    this.sweepAt = performance.now() + pollMs;
    const live = [...this.slots.held].map((attempt) => attempt.run.id);
    await store.sweep(live, now());
    this.stirred = true;
    if (performance.now() < this.beatAt) return;
    await store.beat({ id: this.id, types: [...this.types.keys()], slots, busy: live.length });
    this.beatAt = performance.now() + HEARTBEAT_MS;
  }

  private async trade(trade: Trade): Promise<void> {
    const { store, now, leaseMs } = this.setup;
    const { succeeded, slots, types } = trade;
    const askedAt = performance.now();
    try {
      const leases = succeeded.map((attempt) => attempt.run);
      const claimed = await store.exchange(leases, { worker: this.id, leaseMs, slots, types }, now());
      this.slots.close(trade);
      this.outage.end();
      for (const { type } of succeeded) if (type.schedule) this.wake(type.name);
      for (const run of claimed) this.begin(run, askedAt);
      // A trade has only its share of the slots, so it may have left runs to claim or successes to report.
      if ((slots > 0 && claimed.length === slots) || this.slots.unreported) this.stirred = true;
    } catch (error) {
      this.slots.cancel(trade);
      this.rest(error);
    }
    this.alarm.ring();
  }

  private rest(error: unknown): void {
    this.restUntil = performance.now() + this.outage.note(error);
    this.sweepAt = 0;
    for (const idler of this.idlers.splice(0)) idler.reject(error);
  }

  private begin(run: ClaimedRun, askedAt: number): void {
    const attempt = new Attempt(run, this.types.get(run.type) as JobType, askedAt, this.onEnd);
    this.slots.take(attempt);
    if (this.phase === 'leaving') attempt.interrupt('shutdown');
    else attempt.follow(this.setup.perform(attempt));
  }

  private readonly onEnd = (attempt: Attempt, failure?: { error: unknown }): void => {
    this.slots.end(attempt, !failure);
    this.stir();
    if (!failure) return;
    const setback = setbackFor(failure.error, attempt.run, attempt.type, this.setup.now());
    this.setBack.set(attempt, setback);
    this.setup.onFailure(attempt, failure.error, setback);
  };
}
