/** Ends a queued run in the given state, as if it had been tried five times. */
export async function endRun(app, id: string, state: string) {
  await app.sql(
    `WITH ended AS (DELETE FROM keelson_job_queue WHERE id = $1 RETURNING *)
     INSERT INTO keelson_job_history
     SELECT (jsonb_populate_record(NULL::keelson_job_history, to_jsonb(ended) || $2::jsonb)).* FROM ended`,
    [id, { state, attempts: 5, started_at: 'now', ended_at: 'now', error_code: 'bank_closed' }],
  );
}
