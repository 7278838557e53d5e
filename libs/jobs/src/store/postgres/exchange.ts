import { randomUUID } from 'node:crypto';
import type { Claim, ClaimedRun, Lease } from '../records.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

/**
 * A worker's whole round trip: one commit finishes its last runs and claims the next.
 *
 * It is a function so that its plans are cached behind PgBouncer too, and can be pinned to the indexes. A queue
 * is often empty when it is analysed, and a plan made for an empty table reads all of it once it fills.
 */
export function exchangeFunction({ runs, exchange }: Tables): string {
  return `CREATE OR REPLACE FUNCTION ${exchange}(
      done_ids bigint[], done_leases uuid[], types text[], type_slots integer[], slots integer,
      claimant text, new_lease uuid, lease_ms integer, moment timestamptz
    ) RETURNS json LANGUAGE plpgsql
    SET plan_cache_mode = force_generic_plan SET jit = off
    SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off SET enable_mergejoin = off
    AS $$
    DECLARE
      expiry timestamptz := clock_timestamp() + lease_ms * interval '1 millisecond';
      answer json;
    BEGIN
      IF cardinality(done_ids) > 0 THEN
        UPDATE ${runs} run
        SET state = 'succeeded', ended_at = moment, released = false, lease = NULL, lease_until = NULL,
          dedupe_key = NULL
        FROM unnest(done_ids, done_leases) AS done (id, lease)
        WHERE run.id = done.id AND run.lease = done.lease;
      END IF;

      -- A locked row stays where it is, so its address saves a look-up by id.
      WITH claimed AS (
        UPDATE ${runs} run
        SET state = 'running', attempts = attempts + 1, started_at = moment, worker = claimant,
          lease = new_lease, lease_until = expiry, progress = NULL,
          dedupe_key = CASE WHEN NOT exclusive THEN dedupe_key END
        WHERE ctid = ANY (ARRAY(
          SELECT due.ctid
          FROM unnest(types, type_slots) AS wanted (type, slots), LATERAL (
            SELECT ctid, id, priority, due_at FROM ${runs}
            WHERE type = wanted.type AND state = 'queued' AND released
            ORDER BY priority DESC, due_at, id LIMIT wanted.slots
            FOR UPDATE SKIP LOCKED
          ) due
          ORDER BY due.priority DESC, due.due_at, due.id LIMIT ${exchange}.slots
        ))
        RETURNING id, type, payload, attempts, max_attempts, priority, due_at
      )
      SELECT json_agg(
        json_build_array(id::text, type, payload, attempts, max_attempts) ORDER BY priority DESC, due_at, id
      ) INTO answer FROM claimed;
      RETURN answer;
    END $$`;
}

type Claimed = [id: string, type: string, payload: unknown, attempt: number, maxAttempts: number];

export async function exchange(
  database: Database,
  tables: Tables,
  succeeded: readonly Lease[],
  claim: Claim,
  now: Date,
): Promise<ClaimedRun[]> {
  const token = randomUUID();
  const [row] = await database.query<{ claimed: Claimed[] | null }>(
    `SELECT ${tables.exchange}($1, $2, $3, $4, $5, $6, $7, $8, $9) AS claimed`,
    [
      succeeded.map((lease) => lease.id),
      succeeded.map((lease) => lease.token),
      [...claim.types.keys()],
      [...claim.types.values()],
      claim.slots,
      claim.worker,
      token,
      claim.leaseMs,
      now,
    ],
    true,
  );
  return (row?.claimed ?? []).map(([id, type, payload, attempt, maxAttempts]) => ({
    id,
    token,
    type,
    payload,
    attempt,
    maxAttempts,
  }));
}
