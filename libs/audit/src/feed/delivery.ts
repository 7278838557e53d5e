import { Injectable, Logger } from '@nestjs/common';
import { Clock, serviceActor, UnitOfWork } from 'keelson/core';
import { describeError, errorCodeOf } from '../../../core/src/internal.js';
import type { Consumer } from './consumers.js';
import { type Batch, type Lease, LEASE_MS, Positions } from './positions.js';

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

/** Gives a consumer its next batch. */
@Injectable()
export class Delivery {
  private readonly logger = new Logger('Feed');

  constructor(
    private readonly positions: Positions,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** Returns how many changes the consumer took, or nothing if it is not due or has failed. */
  async next(consumer: Consumer, shutdown: AbortSignal): Promise<number | undefined> {
    const lease = await this.positions.claim(consumer.name);
    if (!lease) return undefined;
    // A lease that lapses only lets another process take the batch.
    const renewing = setInterval(
      () => void this.positions.renew(lease).catch(() => {}),
      LEASE_MS / 4,
    ).unref();
    try {
      const batch = await this.positions.nextBatch(lease, consumer);
      await this.deliver(consumer, lease, batch, shutdown);
      return batch.changes.length;
    } catch (error) {
      await (shutdown.aborted ? this.positions.release(lease) : this.fail(lease, error));
      return undefined;
    } finally {
      clearInterval(renewing);
    }
  }

  private deliver(consumer: Consumer, lease: Lease, batch: Batch, shutdown: AbortSignal): Promise<void> {
    const { name } = consumer;
    return this.unit.run(
      { actor: serviceActor(`feed:${name}`, 'job'), facts: { action: name } },
      async () => {
        if (batch.changes.length > 0) await this.handle(consumer, batch, shutdown);
        if (!(await this.positions.advance(lease, batch.position)))
          throw new Error('Another process has taken the batch.');
      },
    );
  }

  /** Rejects at the timeout or the shutdown, even if the handler ignores its signal. */
  private async handle(
    { handler, timeoutMs }: Consumer,
    { changes }: Batch,
    shutdown: AbortSignal,
  ): Promise<void> {
    shutdown.throwIfAborted();
    const abandon = this.unit.abandoner();
    const controller = new AbortController();
    const { signal } = controller;
    const aborted = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => {
        abandon();
        reject(signal.reason as Error);
      }),
    );
    const stop = (): void => controller.abort(shutdown.reason);
    const timer = setTimeout(() => {
      controller.abort(Object.assign(new Error(`It took more than ${timeoutMs} ms.`), { code: 'timeout' }));
    }, timeoutMs).unref();
    shutdown.addEventListener('abort', stop);
    try {
      await Promise.race([handler.onChange(changes, signal), aborted]);
    } finally {
      clearTimeout(timer);
      shutdown.removeEventListener('abort', stop);
    }
  }

  /** The log is the only place for an error's details: they may quote personal data. */
  private fail(lease: Lease, error: unknown): Promise<void> {
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** lease.failures, LONGEST_RETRY_MS);
    this.logger.warn(
      `${lease.name} failed, and gets its batch again in ${waitMs / 1000} s: ${describeError(error)}`,
    );
    return this.positions.fail(lease, errorCodeOf(error), new Date(this.clock.now().getTime() + waitMs));
  }
}
