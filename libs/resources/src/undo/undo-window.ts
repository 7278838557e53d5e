import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Clock, Connections, type Sql, sql } from 'keelson/core';
import { describeError } from '../../../core/src/internal.js';
import { RESOURCES_OPTIONS, type ResourcesSettings } from '../resources.options.js';

const HOUR_MS = 60 * 60_000;

/** Says how long an import can be undone, and deletes its old values after that. */
@Injectable()
export class UndoWindow implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Keelson');
  private timer?: NodeJS.Timeout;
  private round?: Promise<unknown>;

  constructor(
    @Inject(RESOURCES_OPTIONS) private readonly options: ResourcesSettings,
    private readonly connections: Connections,
    private readonly clock: Clock,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // A timer, since an app need not have the jobs module.
    this.timer = setInterval(() => void this.expire(), HOUR_MS).unref();
    await this.expire();
  }

  async beforeApplicationShutdown(): Promise<void> {
    clearInterval(this.timer);
    await this.round;
  }

  /** When an import of that time can no longer be undone. */
  endOf(at: Date): Date {
    return new Date(at.getTime() + this.lengthMs);
  }

  isOpenFor(at: Date): boolean {
    return this.endOf(at) > this.clock.now();
  }

  /** The statement that deletes what has expired. */
  expiry(): Sql {
    const earliest = new Date(this.clock.now().getTime() - this.lengthMs);
    return sql`
      WITH expired AS (
        UPDATE keelson_imports SET can_undo = false, derived_digests = '{}', waiting = '[]'
        WHERE id IN (SELECT id FROM keelson_imports WHERE can_undo AND at <= ${earliest} FOR UPDATE SKIP LOCKED)
        RETURNING id
      )
      DELETE FROM keelson_import_records WHERE import_id = ANY(ARRAY(SELECT id FROM expired))`;
  }

  private expire(): Promise<unknown> {
    return (this.round = this.connections
      .query(this.expiry())
      .catch((error: unknown) => this.logger.warn(`Old values were not deleted: ${describeError(error)}`)));
  }

  private get lengthMs(): number {
    return this.options.undoDays * 24 * HOUR_MS;
  }
}
