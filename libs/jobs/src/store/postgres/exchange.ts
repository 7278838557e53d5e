import { randomUUID } from 'node:crypto';
import type { Claim, ClaimedRun, Lease } from '../records.js';
import { archive } from './archive.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

/** The order of claims. Flipping the priority's bits puts the highest first, and lets one comparison span all three. */
export const CLAIM_ORDER = '(~priority), due_at, id';

/**
 * A worker's whole round trip: one commit claims its next runs and finishes the last.
 *
 * It is a function so that its plans are cached behind PgBouncer too, and can be pinned to the indexes. A queue
 * is often empty when it is analysed, and a plan made for an empty table reads all of it once it fills.
 *
 * Until a vacuum, each run that has ended leaves a dead entry at the head of the index. A claim jumps over those
 * to its bookmark, and looks before that only for higher priorities.
 */
export function exchangeFunction(tables: Tables): string {
  const { queue, exchange } = tables;
  const free = (range: string): string => `SELECT * FROM (
    SELECT ctid, id, priority, due_at FROM ${queue}
    WHERE type = wanted.type AND released AND lease IS NULL AND ${range}
    ORDER BY ${CLAIM_ORDER} LIMIT wanted.slots FOR UPDATE SKIP LOCKED
  ) free`;
  return `CREATE OR REPLACE FUNCTION ${exchange}(
      done_ids bigint[], done_leases uuid[], types text[], type_slots integer[], bookmarks bigint[], slots integer,
      claimant text, new_lease uuid, lease_ms integer, moment timestamptz
    ) RETURNS text LANGUAGE plpgsql
    SET plan_cache_mode = force_generic_plan SET jit = off
    SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off SET enable_mergejoin = off
    AS $$
    DECLARE
      expiry timestamptz := clock_timestamp() + lease_ms * interval '1 millisecond';
      answer text;
    BEGIN
      -- A locked row stays where it is, so its address saves a look-up by id.
      WITH claimed AS (
        UPDATE ${queue} run
        SET attempts = attempts + 1, started_at = moment, worker = claimant, lease = new_lease,
          lease_until = expiry, progress = NULL, dedupe_key = CASE WHEN NOT exclusive THEN dedupe_key END
        WHERE ctid = ANY (ARRAY(
          SELECT due.ctid
          FROM unnest(types, type_slots, bookmarks) AS wanted (type, slots, bookmark)
          LEFT JOIN LATERAL (
            SELECT ~priority AS rank, due_at, id FROM ${queue} WHERE id = bookmark AND lease IS NOT NULL
          ) AS mark (rank, since, run) ON true, LATERAL (
            ${free('~priority < coalesce(rank, 2147483648)')}
            UNION ALL ${free(`(${CLAIM_ORDER}) > (rank, since, mark.run)`)}
            LIMIT wanted.slots
          ) due
          ORDER BY ${CLAIM_ORDER} LIMIT ${exchange}.slots
        ))
        RETURNING id, type, payload, attempts, max_attempts, priority, due_at
      )
      SELECT string_agg(
        concat('[', id, ',', to_json(type), ',', payload, ',', attempts, ',', max_attempts, ']'), ','
        ORDER BY ${CLAIM_ORDER}
      ) INTO answer FROM claimed;

      IF cardinality(done_ids) > 0 THEN
        WITH ended AS (
          DELETE FROM ${queue} run USING unnest(done_ids, done_leases) AS done (id, lease)
          WHERE run.id = done.id AND run.lease = done.lease RETURNING run.*
        )
        ${archive(tables, { state: `'succeeded'`, at: 'moment' })};
      END IF;
      RETURN concat('[', answer, ']');
    END $$`;
}

type Claimed = [id: number, type: string, payload: unknown, attempt: number, maxAttempts: number];

export async function exchange(
  database: Database,
  tables: Tables,
  succeeded: readonly Lease[],
  claim: Claim,
  now: Date,
): Promise<ClaimedRun[]> {
  const token = randomUUID();
  const types = [...claim.types.keys()];
  const [row] = await database.query<{ claimed: string }>(
    `SELECT ${tables.exchange}($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) AS claimed`,
    [
      succeeded.map((lease) => lease.id),
      succeeded.map((lease) => lease.token),
      types,
      [...claim.types.values()],
      types.map((type) => claim.bookmarks?.get(type)),
      claim.slots,
      claim.worker,
      token,
      claim.leaseMs,
      now.toISOString(),
    ],
    true,
  );
  return (JSON.parse(row?.claimed ?? '[]') as Claimed[]).map(([id, type, payload, attempt, maxAttempts]) => ({
    id: String(id),
    token,
    type,
    payload,
    attempt,
    maxAttempts,
  }));
}
