import type { Act } from '../records.js';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

const ACT = `run_id::text AS "runId", type, act, actor AS "by", reason, at`;

const CHANGES = {
  retry: `SET state = 'queued', max_attempts = attempts + 1, due_at = $5
          WHERE id = $1 AND state IN ('failed', 'needs_review')`,
  cancel: `SET state = 'cancelled', ended_at = $5, released = false, dedupe_key = NULL
           WHERE id = $1 AND state = 'queued'`,
};

export async function recordAct(
  database: Database,
  tables: Tables,
  act: Omit<Act, 'type'>,
): Promise<Act | null> {
  const [recorded] = await database.query<Act>(
    `WITH changed AS (UPDATE ${tables.runs} ${CHANGES[act.act]} RETURNING id, type)
     INSERT INTO ${tables.acts} (run_id, type, act, actor, reason, at)
     SELECT id, type, $2, $3, $4, $5 FROM changed RETURNING ${ACT}`,
    [act.runId, act.act, act.by, act.reason, act.at],
  );
  return recorded ?? null;
}

export function actsOn(database: Database, { acts }: Tables, runId: string): Promise<Act[]> {
  return database.query<Act>(`SELECT ${ACT} FROM ${acts} WHERE run_id = $1 ORDER BY id`, [runId]);
}

/** Each act is a person's, so there are few enough to read them all. */
export async function rewriteReasons(
  database: Database,
  { acts }: Tables,
  rewrite: (reason: string) => string,
): Promise<void> {
  for (const { id, reason } of await database.query<{ id: string; reason: string }>(
    `SELECT id, reason FROM ${acts}`,
  )) {
    const rewritten = rewrite(reason);
    if (rewritten !== reason)
      await database.query(`UPDATE ${acts} SET reason = $2 WHERE id = $1`, [id, rewritten]);
  }
}
