import type { LoggerService } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { JobType } from '../job-type.js';
import type { JobStore } from '../store/job-store.js';
import type { ClaimedRun, Setback } from '../store/records.js';
import { Alarm } from './alarm.js';
import { Attempt } from './attempt.js';
import { setbackFor } from './failure.js';
import { LeaseKeeper, type LeaseTerms } from './lease-keeper.js';
import { Outage } from './outage.js';
import { Slots } from './slots.js';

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

/** The claim loop: each round reports the attempts that ended and claims as many runs as there are free slots. */
export class Worker {
  readonly id = `${hostname()}:${process.pid}:${randomBytes(3).toString('hex')}`;

  private readonly types: Map<string, JobType>;
  private readonly alarm = new Alarm();
  private readonly slots: Slots;
  /** From its claim until the store knows how it ended, an attempt's lease is kept alive. */
  private readonly held = new Set<Attempt>();
  private readonly succeeded: Attempt[] = [];
  private readonly setBack = new Map<Attempt, Setback>();
  private readonly idlers: { resolve(): void; reject(error: unknown): void }[] = [];
  private phase: 'claiming' | 'finishing' | 'leaving' = 'claiming';
  private sweepAt = 0;
  private beatAt = 0;
  private done: Promise<void> | undefined;

  constructor(private readonly setup: WorkerSetup) {
    this.types = new Map(setup.types.map((type) => [type.name, type]));
    this.slots = new Slots(setup.slots, setup.types, () => this.alarm.ring());
  }

  start(): void {
    this.done ??= this.work();
  }

  /** Looks for runs of a type now, without waiting for the next poll. */
  wake(name: string): void {
    const type = this.types.get(name);
    if (type?.schedule) this.sweepAt = 0;
    if (type) this.alarm.ring();
  }

  /** Resolves when nothing is running here and nothing is due. */
  idle(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.idlers.push({ resolve, reject });
      this.alarm.ring();
    });
  }

  /** Claims no more, gives running jobs the grace period to end, and hands the rest back. */
  async stop(graceMs: number): Promise<void> {
    this.phase = 'finishing';
    this.alarm.ring();
    await this.doneWithin(graceMs);
    this.phase = 'leaving';
    for (const attempt of this.held) attempt.interrupt('shutdown');
    this.alarm.ring();
    await this.doneWithin(LAST_REPORT_MS);
  }

  private async doneWithin(ms: number): Promise<void> {
    const patience = new Alarm();
    void Promise.resolve(this.done).then(() => patience.ring());
    await patience.sleep(ms);
  }

  private async work(): Promise<void> {
    const { store, logger, pollMs, leaseMs } = this.setup;
    const outage = new Outage('The job worker', logger);
    const keeper = new LeaseKeeper(store, this.held, this.setup);
    const keeping = setInterval(() => void keeper.tick(), Math.min(pollMs, leaseMs / 6));
    const unwatch = store.watch((type) => this.wake(type));

    for (;;) {
      let waitMs: number;
      try {
        await this.round();
        outage.end();
        waitMs = this.sweepAt - performance.now();
      } catch (error) {
        for (const idler of this.idlers.splice(0)) idler.reject(error);
        if (this.phase === 'leaving') break;
        waitMs = outage.note(error);
      }
      if (this.phase !== 'claiming' && this.held.size === 0) break;
      await this.alarm.sleep(waitMs);
      // Lets every handler that is about to end do so, so that one round reports them all.
      await new Promise(setImmediate);
    }

    clearInterval(keeping);
    await Promise.allSettled([unwatch(), store.signOff(this.id)]);
  }

  private async round(): Promise<void> {
    const { store, now, leaseMs } = this.setup;
    // Only a round that began with nothing in hand can show that nothing is left.
    const idlers = this.held.size === 0 && !this.slots.pausing ? this.idlers.length : 0;

    for (const [attempt, setback] of this.setBack) {
      await store.setBack(attempt.run, setback, now());
      this.setBack.delete(attempt);
      this.letGo(attempt);
    }
    if (idlers > 0 || performance.now() >= this.sweepAt) await this.sweep();

    const succeeded = [...this.succeeded];
    const types = this.phase === 'claiming' ? this.slots.room() : new Map<string, number>();
    if (succeeded.length > 0 || types.size > 0) {
      const askedAt = performance.now();
      // An attempt that failed since this round began has left its slot, but the store does not know yet.
      const slots = Math.max(0, this.slots.free - this.setBack.size);
      const leases = succeeded.map((attempt) => attempt.run);
      const claimed = await store.exchange(leases, { worker: this.id, leaseMs, slots, types }, now());
      for (const attempt of this.succeeded.splice(0, succeeded.length)) this.letGo(attempt);
      for (const run of claimed) this.begin(run, askedAt);
    }

    if (this.held.size > 0) return;
    for (const idler of this.idlers.splice(0, idlers)) idler.resolve();
    if (this.idlers.length > 0 && !this.slots.pausing) this.alarm.ring();
  }

  private async sweep(): Promise<void> {
    const { store, now, pollMs, slots } = this.setup;
    this.sweepAt = performance.now() + pollMs;
    const live = [...this.held].map((attempt) => attempt.run.id);
    await store.sweep(live, now());
    if (performance.now() < this.beatAt) return;
    await store.beat({ id: this.id, types: [...this.types.keys()], slots, busy: this.slots.busy });
    this.beatAt = performance.now() + HEARTBEAT_MS;
  }

  private begin(run: ClaimedRun, askedAt: number): void {
    const attempt = new Attempt(run, this.types.get(run.type) as JobType, askedAt, this.onEnd);
    this.held.add(attempt);
    this.slots.take(attempt.type);
    if (this.phase === 'leaving') return attempt.interrupt('shutdown');
    attempt.follow(this.setup.perform(attempt));
  }

  private readonly onEnd = (attempt: Attempt, failure?: { error: unknown }): void => {
    this.slots.release(attempt.type);
    this.alarm.ring();
    if (!failure) return void this.succeeded.push(attempt);
    const setback = setbackFor(failure.error, attempt.run, attempt.type, this.setup.now());
    this.setBack.set(attempt, setback);
    this.setup.onFailure(attempt, failure.error, setback);
  };

  private letGo(attempt: Attempt): void {
    this.held.delete(attempt);
    // The next run of a scheduled job may be waiting for this one, and a sweep is what lets it through.
    if (attempt.type.schedule) this.wake(attempt.type.name);
  }
}
