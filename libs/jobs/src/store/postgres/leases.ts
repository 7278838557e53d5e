import { LEASE_EXPIRED } from '../job-store.js';
import type { Lease, Renewal, Setback } from '../records.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

const LET_GO = 'released = false, lease = NULL, lease_until = NULL';
const UNIQUE_VIOLATION = '23505';

export async function succeed(
  database: Database,
  { runs }: Tables,
  run: Renewal,
  now: Date,
): Promise<boolean> {
  const changed = await database.query(
    `UPDATE ${runs} SET state = 'succeeded', ended_at = $3, progress = $4, dedupe_key = NULL, ${LET_GO}
     WHERE id = $1 AND lease = $2 RETURNING id`,
    [run.id, run.token, now, run.progress],
  );
  return changed.length > 0;
}

export async function setBack(
  database: Database,
  { runs }: Tables,
  { id, token }: Lease,
  setback: Setback,
  now: Date,
): Promise<boolean> {
  const update = async (changes: string, ...params: unknown[]) => {
    const text = `UPDATE ${runs} SET ${changes}, ${LET_GO} WHERE id = $1 AND lease = $2 RETURNING id`;
    return (await database.query(text, [id, token, ...params])).length > 0;
  };
  switch (setback.kind) {
    case 'handed_back':
      return update(`state = 'queued', attempts = attempts - 1`);
    case 'retry':
      return update(
        `state = 'queued', ended_at = $3, error_code = $4, due_at = $5`,
        now,
        setback.errorCode,
        setback.dueAt,
      );
    default:
      return update(
        `state = $5, ended_at = $3, error_code = $4, dedupe_key = NULL`,
        now,
        setback.errorCode,
        setback.kind,
      );
  }
}

export async function confirm(
  database: Database,
  { runs }: Tables,
  run: Renewal,
  leaseMs: number,
): Promise<boolean> {
  const changed = await database.query(
    `UPDATE ${runs} SET lease_until = clock_timestamp() + $3 * interval '1 millisecond', progress = $4
     WHERE id = $1 AND lease = $2 RETURNING id`,
    [run.id, run.token, leaseMs, run.progress],
  );
  return changed.length > 0;
}

export function renew(
  database: Database,
  { runs }: Tables,
  renewals: readonly Renewal[],
  leaseMs: number,
): Promise<Lease[]> {
  // A locked run is being finished or swept. Waiting for it could deadlock with the exchange, and the next
  // renewal sees how it went.
  return database.query<Lease>(
    `WITH held AS (
       SELECT * FROM unnest($1::bigint[], $2::uuid[], $3::jsonb[]) AS held (id, token, progress)
     ), locked AS (
       SELECT held.* FROM held JOIN ${runs} run ON run.id = held.id AND run.lease = held.token
       FOR UPDATE OF run SKIP LOCKED
     ), renewed AS (
       UPDATE ${runs} run
       SET lease_until = clock_timestamp() + $4 * interval '1 millisecond', progress = locked.progress
       FROM locked WHERE run.id = locked.id
     )
     SELECT id::text, token FROM held
     WHERE NOT EXISTS (SELECT FROM ${runs} run WHERE run.id = held.id AND run.lease = held.token)`,
    [
      renewals.map((run) => run.id),
      renewals.map((run) => run.token),
      renewals.map((run) => run.progress && JSON.stringify(run.progress)),
      leaseMs,
    ],
  );
}

export async function expireLeases(
  database: Database,
  { runs }: Tables,
  spared: readonly string[],
  now: Date,
): Promise<void> {
  await database.query(
    `UPDATE ${runs}
     SET state = CASE WHEN NOT repeatable THEN 'needs_review' WHEN attempts < max_attempts THEN 'queued' ELSE 'failed' END,
       dedupe_key = CASE WHEN repeatable AND attempts < max_attempts THEN dedupe_key END,
       ended_at = $2, error_code = '${LEASE_EXPIRED}', ${LET_GO}
     WHERE id = ANY (ARRAY(
       SELECT id FROM ${runs} WHERE state = 'running' AND lease_until <= now() AND id <> ALL ($1)
       FOR UPDATE SKIP LOCKED
     ))`,
    [spared, now],
  );
}

/** Opens due runs to claims: of an exclusive type, only the first, and only while no other is out. */
export async function releaseDueRuns(database: Database, { runs }: Tables, now: Date): Promise<void> {
  const due = `state = 'queued' AND NOT released AND due_at <= $1`;
  try {
    await database.query(
      `UPDATE ${runs} SET released = true WHERE id = ANY (ARRAY(
         SELECT id FROM ${runs} WHERE ${due} AND (NOT exclusive OR id IN (
           SELECT DISTINCT ON (type) id FROM ${runs} next
           WHERE ${due} AND exclusive
             AND NOT EXISTS (SELECT FROM ${runs} WHERE type = next.type AND exclusive AND released)
           ORDER BY type, priority DESC, due_at, id
         ))
         FOR UPDATE SKIP LOCKED
       ))`,
      [now],
    );
  } catch (error) {
    // Another worker released a run of the same exclusive type just now. The next sweep does the rest.
    if ((error as { code?: string }).code !== UNIQUE_VIOLATION) throw error;
  }
}
