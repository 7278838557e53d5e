/** Ends a queued run in the given state, as if it had been tried five times. */
export async function endRun(app, id: string, state: string) {
  await app.sql(
    `WITH ended AS (DELETE FROM keelson_job_queue WHERE id = $1 RETURNING *)
     INSERT INTO keelson_job_history (id, type, state, priority, attempts, max_attempts, repeatable, exclusive,
       payload, error_code, created_at, due_at, started_at, ended_at)
     SELECT id, type, $2, priority, 5, max_attempts, repeatable, exclusive,
       payload, 'bank_closed', created_at, due_at, now(), now()
     FROM ended`,
    [id, state],
  );
}
