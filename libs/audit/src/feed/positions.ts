import { Injectable } from '@nestjs/common';
import { Clock, Connections, prepared, SetupError, type Sql, sql, UnitOfWork } from 'keelson/core';
import { EncryptedValues } from '../trail/encrypted-values.js';
import type { EntryRow } from '../trail/entry-row.js';
import type { Consumer } from './consumers.js';
import { changeColumns, changeOf, type RecordChange } from './record-change.js';

/** The right to deliver a consumer's next batch. A process that stalls past it cannot commit that batch. */
export interface Lease {
  readonly name: string;
  readonly token: string;
  readonly position: string;
  readonly startsAfter: string;
  readonly head: string;
  readonly failures: number;
}

export interface Batch {
  readonly changes: RecordChange[];
  /** The consumer's position once it has them. */
  readonly position: string;
}

export const LEASE_MS = 10_000;
/** Bounds the search for a consumer whose entities seldom change. */
const ENTRIES_IN_A_SEARCH = 10_000;

const HEAD = sql`(SELECT coalesce(max(position), 0) FROM keelson_audit_chain)`;
const LEASE_END = sql`clock_timestamp() + ${LEASE_MS} * interval '1 millisecond'`;

/** The changes to these models among the rows of a table with an `entry_id`, each looked up by its key. */
export function changesIn(source: Sql, models: readonly string[]): Sql {
  return sql`${source}, LATERAL (SELECT * FROM keelson_audit_entries WHERE id = entry_id LIMIT 1) AS entry
    WHERE entry.operation IS NOT NULL AND entry.model = ANY (${models})`;
}

/** A part of the chain, sorted before its entries are looked up, so that a `LIMIT` spares the rest of them. */
export function chainWhere(condition: Sql): Sql {
  return sql`LATERAL (SELECT position, entry_id FROM keelson_audit_chain WHERE ${condition} ORDER BY position) AS chain`;
}

/** Whether a request made a change that a consumer has not passed yet. */
export function awaitsDelivery(consumer: string, requestId: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM keelson_audit_entries AS entry LEFT JOIN keelson_audit_chain AS chain ON chain.entry_id = entry.id
    WHERE entry.request_id = ${requestId} AND entry.operation IS NOT NULL
      AND (chain.position <= (SELECT position FROM keelson_feed_consumers WHERE name = ${consumer})) IS NOT TRUE)`;
}

/** Keeps each consumer's place in the chain. Entry ids would not do, since they do not commit in order. */
@Injectable()
export class Positions {
  constructor(
    private readonly connections: Connections,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly encrypted: EncryptedValues,
  ) {}

  /** A new consumer starts at the head, and passes over the earlier entries that are still to be sealed. */
  async register(names: readonly string[]): Promise<void> {
    const table = await this.connections.query(
      `SELECT WHERE to_regclass('keelson_feed_consumers') IS NOT NULL`,
    );
    if (table.length === 0)
      throw new SetupError(
        'The table keelson_feed_consumers is missing. Add feedMigration from keelson/audit to your migrations, and run them.',
      );
    // Asked first, so that a process still boots on a read-only server.
    const known = await this.connections.query(
      sql`SELECT FROM keelson_feed_consumers WHERE name = ANY (${names})`,
    );
    if (known.length === names.length) return;
    await this.connections.query(sql`
      INSERT INTO keelson_feed_consumers (name, position, starts_after)
      SELECT unnest(${names}::text[]), ${HEAD}, (SELECT coalesce(max(id), 0) FROM keelson_audit_entries)
      ON CONFLICT DO NOTHING`);
  }

  /** The consumers that can be claimed, and whether a change to one of the models waits to be sealed. */
  async poll(models: readonly string[]): Promise<{ due: string[]; unsealed: boolean }> {
    const [row] = await this.connections.query<{ due: string[]; unsealed: boolean }>(
      prepared(sql`SELECT ARRAY(SELECT name FROM keelson_feed_consumers WHERE ${this.isDue()}) AS due,
        EXISTS (SELECT FROM ${changesIn(sql`keelson_audit_pending`, models)}) AS unsealed`),
    );
    return row as NonNullable<typeof row>;
  }

  async claim(name: string): Promise<Lease | undefined> {
    const [lease] = await this.connections.query<Lease>(sql`
      UPDATE keelson_feed_consumers SET lease = gen_random_uuid(), lease_until = ${LEASE_END}
      WHERE name = (SELECT name FROM keelson_feed_consumers WHERE name = ${name} AND ${this.isDue()} FOR UPDATE SKIP LOCKED)
      RETURNING name, lease AS token, position, starts_after AS "startsAfter", ${HEAD} AS head, failures`);
    return lease;
  }

  async nextBatch({ position, startsAfter, head }: Lease, { models, batchSize }: Consumer): Promise<Batch> {
    const end = String(Math.min(Number(head), Number(position) + ENTRIES_IN_A_SEARCH));
    const part = chainWhere(sql`position > ${position} AND position <= ${end} AND entry_id > ${startsAfter}`);
    const rows = await this.connections.query<EntryRow & { position: string }>(
      sql`SELECT position, ${changeColumns} FROM ${changesIn(part, models)} ORDER BY position LIMIT ${batchSize}`,
    );
    return {
      changes: rows.map((row) => changeOf(this.encrypted.decrypted(row))),
      position: rows[batchSize - 1]?.position ?? end,
    };
  }

  async renew(lease: Lease): Promise<void> {
    await this.connections.query(whileHeld(lease, sql`lease_until = ${LEASE_END}`));
  }

  /** In the current unit. Returns false if the lease has passed to another process. */
  async advance(lease: Lease, position: string): Promise<boolean> {
    const moved = sql`position = ${position}, failures = 0, error_code = NULL, retry_at = NULL, lease = NULL`;
    return (await this.unit.query(whileHeld(lease, moved))).length > 0;
  }

  async fail(lease: Lease, errorCode: string, retryAt: Date): Promise<void> {
    const failed = sql`failures = failures + 1, error_code = ${errorCode}, retry_at = ${retryAt}, lease = NULL`;
    await this.connections.query(whileHeld(lease, failed));
  }

  async release(lease: Lease): Promise<void> {
    await this.connections.query(whileHeld(lease, sql`lease = NULL`));
  }

  private isDue(): Sql {
    return sql`position < ${HEAD} AND (lease IS NULL OR lease_until < now())
      AND (retry_at IS NULL OR retry_at <= ${this.clock.now()})`;
  }
}

function whileHeld({ name, token }: Lease, assignments: Sql): Sql {
  return sql`UPDATE keelson_feed_consumers SET ${assignments} WHERE name = ${name} AND lease = ${token} RETURNING name`;
}
