import { setMaxListeners } from 'node:events';
import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Extensions, UnitOfWork } from 'keelson/core';
import { describeError, OneOffCommand } from '../../../core/src/internal.js';
import { Sealer } from '../sealing/sealer.js';
import { type Consumer, Consumers } from './consumers.js';
import { Delivery } from './delivery.js';
import { Positions } from './positions.js';

/** Provided by a module that starts and stops the feed itself. Otherwise it runs in every process, from the boot. */
export abstract class FeedHost {}

/** `NOTIFY` would be quicker, but makes all commits take turns, and does not pass a transaction pooler. */
const POLL_MS = 250;
const SHUTDOWN_GRACE_MS = 30_000;

/** Follows the chain, and keeps each consumer up with it, independently of the others. */
@Injectable()
export class ChangeFeed implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Feed');
  private readonly underWay = new Map<Consumer, Promise<number>>();
  private readonly shutdown = new AbortController();
  private timer?: NodeJS.Timeout;
  private round?: Promise<void>;
  private stopping?: Promise<void>;
  private lastComplaint?: string;

  constructor(
    private readonly consumers: Consumers,
    private readonly positions: Positions,
    private readonly delivery: Delivery,
    private readonly sealer: Sealer,
    private readonly extensions: Extensions,
    private readonly unit: UnitOfWork,
  ) {
    setMaxListeners(0, this.shutdown.signal);
  }

  /** Every process registers the consumers, so that none misses what was changed before a worker came up. */
  async onApplicationBootstrap(): Promise<void> {
    const command = this.extensions.optional(OneOffCommand);
    if (this.consumers.all.length === 0 || command?.usesDatabase === false) return;
    await this.positions.register(this.consumers.all.map(({ name }) => name));
    if (!command && !this.extensions.optional(FeedHost)) this.start();
  }

  start(): void {
    if (this.timer || this.stopping || this.consumers.all.length === 0) return;
    const poll = (): void => void (this.round ??= this.poll().finally(() => (this.round = undefined)));
    this.timer = this.unit.outside(() => setInterval(poll, POLL_MS).unref());
  }

  /** Gives the batches that are under way the grace period to finish. */
  stop(graceMs: number): Promise<void> {
    clearInterval(this.timer);
    return (this.stopping ??= this.finish(graceMs));
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.stop(SHUTDOWN_GRACE_MS);
  }

  /** Delivers all that has been committed, and returns how many changes the consumers took. */
  drain(): Promise<number> {
    return this.unit.outside(async () => {
      if (this.consumers.all.length === 0) return 0;
      await this.sealer.seal();
      let taken = 0;
      for (const consumer of this.consumers.all) {
        // A delivery that was under way may have looked for its last batch before the sealing.
        taken += (await this.underWay.get(consumer)) ?? 0;
        taken += await this.catchUp(consumer);
      }
      return taken;
    });
  }

  private async poll(): Promise<void> {
    const { all } = this.consumers;
    const models = all.flatMap((consumer) => consumer.models);
    try {
      let found = await this.positions.poll(models);
      if (found.unsealed) {
        await this.sealer.sealEarly();
        found = await this.positions.poll(models);
      }
      for (const consumer of all.filter(({ name }) => found.due.includes(name)))
        this.catchUp(consumer).then(
          () => (this.lastComplaint = undefined),
          (error: unknown) => this.complain(error),
        );
    } catch (error) {
      this.complain(error);
    }
  }

  private catchUp(consumer: Consumer): Promise<number> {
    const running =
      this.underWay.get(consumer) ?? this.deliverAll(consumer).finally(() => this.underWay.delete(consumer));
    this.underWay.set(consumer, running);
    return running;
  }

  private async deliverAll(consumer: Consumer): Promise<number> {
    let total = 0;
    while (!this.stopping) {
      const taken = await this.delivery.next(consumer, this.shutdown.signal);
      if (taken === undefined) break;
      total += taken;
    }
    return total;
  }

  private async finish(graceMs: number): Promise<void> {
    const deadline = setTimeout(() => this.shutdown.abort(new Error('The process is stopping.')), graceMs);
    await Promise.allSettled([this.round, ...this.underWay.values()]);
    clearTimeout(deadline);
  }

  private complain(error: unknown): void {
    const { message } = error as Error;
    if (message !== this.lastComplaint)
      this.logger.warn(`The change feed is held up, and will carry on by itself: ${describeError(error)}`);
    this.lastComplaint = message;
  }
}
