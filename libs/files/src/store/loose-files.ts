import { randomUUID } from 'node:crypto';
import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Clock, Connections, FileStore, Problem, type Sql, sql, UnitOfWork } from 'keelson/core';
import { describeError } from '../../../core/src/internal.js';

/** An upload that takes longer was cut off by a crash. */
const UPLOAD_MS = 3_600_000;
const SWEEP_EVERY_MS = 60_000;
const SWEPT_AT_ONCE = 500;

/**
 * Keeps track of content that no record holds. A file is listed before its first chunk is stored, and taken off the
 * list in the transaction that puts it in its record. So it commits with the record, and any other outcome deletes it.
 */
@Injectable()
export class LooseFiles implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Files');
  private timer?: NodeJS.Timeout;
  private round?: Promise<void>;

  constructor(
    private readonly connections: Connections,
    private readonly unit: UnitOfWork,
    private readonly store: FileStore,
    private readonly clock: Clock,
  ) {}

  onApplicationBootstrap(): void {
    this.timer = setInterval(() => {
      this.round ??= this.sweep().finally(() => (this.round = undefined));
    }, SWEEP_EVERY_MS).unref();
  }

  async beforeApplicationShutdown(): Promise<void> {
    clearInterval(this.timer);
    await this.round;
  }

  /** Returns the id for a new file. Call it outside a transaction. */
  async begin(): Promise<string> {
    const [id, deadline] = [randomUUID(), new Date(this.clock.now().getTime() + UPLOAD_MS)];
    await this.connections.query(
      sql`INSERT INTO keelson_loose_files (id, delete_after) VALUES (${id}, ${deadline})`,
    );
    return id;
  }

  /** Call it in the transaction that puts the file in its record. */
  async keep(id: string): Promise<void> {
    const kept = await this.unit.query(
      sql`DELETE FROM keelson_loose_files WHERE id = ${id} AND delete_after > ${this.clock.now()} RETURNING id`,
    );
    if (kept.length === 0) throw new Problem(408, 'upload_too_slow');
  }

  /** Deletes the file unless a record has kept it. Call it outside a transaction. */
  async drop(id: string): Promise<void> {
    await this.deleteWhere(sql`id = ${id}`);
  }

  async sweep(): Promise<void> {
    await this.deleteWhere(sql`delete_after <= ${this.clock.now()}`);
  }

  /** Marking the files first waits for a transaction that is keeping one. What fails here is left for the next sweep. */
  private async deleteWhere(condition: Sql): Promise<void> {
    try {
      const loose = await this.connections.query<{ id: string }>(sql`
        UPDATE keelson_loose_files SET delete_after = '-infinity'
        WHERE id IN (SELECT id FROM keelson_loose_files WHERE ${condition} ORDER BY id LIMIT ${SWEPT_AT_ONCE} FOR UPDATE)
        RETURNING id`);
      for (const { id } of loose) {
        await this.store.delete(id);
        await this.connections.query(sql`DELETE FROM keelson_loose_files WHERE id = ${id}`);
      }
    } catch (error) {
      this.logger.error(`Could not delete files that no record holds: ${describeError(error)}`);
    }
  }
}
