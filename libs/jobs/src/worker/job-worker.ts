import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  Optional,
} from '@nestjs/common';
import { Clock, Connections, Extensions, UnitOfWork } from 'keelson/core';
import { ChangeFeed } from '../../../audit/src/internal.js';
import { OneOffCommand } from '../../../core/src/internal.js';
import { BullMqBridge, relayOf } from '../bullmq/bullmq-bridge.js';
import { JobRegistry } from '../job-registry.js';
import type { JobType } from '../job-type.js';
import { JOBS_OPTIONS, type JobsSettings } from '../jobs.options.js';
import { StdinTriggers } from '../schedules/stdin-triggers.js';
import { Ticker } from '../schedules/ticker.js';
import { JobStore } from '../store/job-store.js';
import { Performer } from './performer.js';
import { Wakeups } from './wakeups.js';
import { Worker } from './worker.js';

/** Makes this process run jobs, tick schedules and follow the change feed, from boot or `start()` until it closes. */
@Injectable()
export class JobWorker implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  private readonly logger = new Logger('Jobs');
  private worker: Worker | undefined;
  private stopping: Promise<unknown> | undefined;

  constructor(
    @Inject(JobStore) private readonly store: JobStore,
    @Inject(JOBS_OPTIONS) private readonly options: JobsSettings,
    private readonly registry: JobRegistry,
    private readonly performer: Performer,
    private readonly ticker: Ticker,
    private readonly stdinTriggers: StdinTriggers,
    private readonly bullmq: BullMqBridge,
    private readonly wakeups: Wakeups,
    private readonly connections: Connections,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly extensions: Extensions,
    @Optional() @Inject(OneOffCommand) private readonly command?: OneOffCommand,
  ) {}

  get started(): boolean {
    return this.worker !== undefined;
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.options.work && !this.command) await this.start();
  }

  /** For an app that boots with `work: false` and decides later. */
  async start(): Promise<void> {
    if (this.worker) return;
    const worker = (this.worker = this.newWorker(this.registry.types));
    this.wakeups.listener = (type) => worker.wake(type);
    this.warnOfSmallPool();
    await this.unit.outside(async () => {
      await this.bullmq.start();
      worker.start();
      this.ticker.start();
      this.feed?.start();
      if (this.options.triggersFromStdin) this.stdinTriggers.start(process.stdin);
    });
  }

  /** Stops claiming, gives running jobs the grace period to finish, and requeues the rest. */
  async stop(): Promise<void> {
    const graceMs = this.options.shutdownGraceMs;
    this.stdinTriggers.stop();
    await (this.stopping ??= Promise.all([
      this.worker?.stop(graceMs),
      this.ticker.stop(),
      this.feed?.stop(graceMs),
      this.bullmq.stop(graceMs),
    ]));
  }

  /** Runs what is due and delivers the feed, until neither leads to more. It works even if the worker was not started. */
  async drain(): Promise<void> {
    await this.feed?.drain();
    do await this.drainJobs();
    while (await this.feed?.drain());
  }

  /** Fires the schedules that are due by the clock, and every other `Tick`, once. */
  tick(): Promise<void> {
    return this.unit.outside(() => this.ticker.tickAll());
  }

  /** The first shutdown hook stops claiming. A later one waits for running jobs, so other modules are not delayed. */
  onModuleDestroy(): void {
    this.stop().catch(() => {});
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.stop();
  }

  /** Missing only in an app without the audit module, whose boot is about to fail with that message. */
  private get feed(): ChangeFeed | undefined {
    return this.extensions.optional(ChangeFeed);
  }

  private async drainJobs(): Promise<void> {
    if (this.worker && !this.stopping) return this.worker.idle();
    const worker = this.newWorker(this.registry.types.map((type) => ({ ...type, pauseMs: 0 })));
    this.unit.outside(() => worker.start());
    await worker.idle().finally(() => worker.stop(0));
  }

  private newWorker(types: JobType[]): Worker {
    const { slots, pollMs, leaseMs } = this.options;
    return new Worker({
      store: this.store,
      types: types.map((type) => (type.bullmq ? relayOf(type) : type)),
      slots,
      pollMs,
      leaseMs,
      alone: this.connections.embedded,
      logger: this.logger,
      now: () => this.clock.now(),
      perform: (attempt) =>
        attempt.type.bullmq ? this.bullmq.handOff(attempt) : this.performer.perform(attempt),
      onFailure: (attempt, error, { kind }) =>
        this.performer.logFailure(attempt, error, kind === 'failed' || kind === 'needs_review'),
    });
  }

  private warnOfSmallPool(): void {
    const { slots } = this.options;
    const size = this.connections.pool.options.max;
    if (this.connections.embedded || size > slots) return;
    this.logger.warn(
      `${slots} job slots share ${size} database connections, so busy jobs can keep their leases from being ` +
        `renewed. Give the pool at least ${slots + 2}.`,
    );
  }
}
