export const peers = { 'graphile-worker': '0.17.3', 'pg-boss': '10.4.2' };

export const targets = {
  drainDefault: { min: 5 },
  drainSlots: { min: 1.2 },
  drainBoss: { min: 2 },
  drainTuned: { min: 1 },
  enqueue: { min: 1.5 },
  enqueueBatch: { min: 2 },
  latency: { max: 1 },
  backlog: { min: 0.8 },
};

const JOBS = 20_000;

/** A million rows: half finished, a quarter delayed at a higher priority, a quarter due ahead of the new jobs. */
const BACKLOG = `
  INSERT INTO keelson_job_history
    (id, type, state, priority, created_at, due_at, ended_at, attempts, max_attempts, repeatable, exclusive)
  SELECT nextval('keelson_job_queue_id_seq'), 'noop', 'succeeded', 0, now(), now(), now(), 1, 5, true, false
  FROM generate_series(1, 500000);
  INSERT INTO keelson_job_queue (type, released, priority, due_at, max_attempts, repeatable, exclusive, created_at, payload)
  SELECT 'noop', released, priority, now() + delay, 5, true, false, now(), json_build_object('n', n)
  FROM (VALUES (false, 1, interval '1 day'), (true, 0, interval '0')) AS part (released, priority, delay),
    generate_series(1, 250000) n`;

export default async function jobs(bench) {
  const [keelson, graphile, boss] = ['keelson', 'graphile-worker', 'pg-boss'].map((name) =>
    bench.side(new URL(`./jobs/${name}.js`, import.meta.url)),
  );
  /** One sample, on a database of its own. */
  const on = (side, measurement, count, settings) => async () => {
    const url = await bench.database();
    const sample = await side.call(measurement, url, count, { slots: 24, ...settings });
    await bench.drop(url);
    return sample;
  };

  // Unmeasured, so that no side's first round runs on cold code.
  for (const side of [keelson, graphile, boss]) await on(side, 'drain', JOBS)();

  const measurements = {
    drain24: on(keelson, 'drain', JOBS),
    graphileDefault: on(graphile, 'drain', JOBS),
    graphileQueue25: on(graphile, 'drain', JOBS, { localQueue: 25 }),
    boss24: on(boss, 'drain', JOBS),
    bossIndexed: on(boss, 'drain', JOBS, { indexed: true }),
    drain100: on(keelson, 'drain', JOBS, { slots: 100 }),
    graphileQueue500: on(graphile, 'drain', JOBS, { localQueue: 500 }),
    enqueue: on(keelson, 'enqueue', 2000),
    graphileEnqueue: on(graphile, 'enqueue', 2000),
    enqueueInUnit: on(keelson, 'enqueue', 2000, { inUnit: true }),
    enqueueBatch: on(keelson, 'enqueueBatch', JOBS),
    graphileEnqueueBatch: on(graphile, 'enqueueBatch', JOBS),
    latencyMs: on(keelson, 'latency', 100),
    graphileLatencyMs: on(graphile, 'latency', 100),
  };
  await bench.compare(measurements, (round) => ({
    drainDefault: round.drain24 / round.graphileDefault,
    drainSlots: round.drain24 / round.graphileQueue25,
    drainBoss: round.drain24 / round.boss24,
    drainBossIndexed: round.drain24 / round.bossIndexed,
    drainTuned: round.drain100 / round.graphileQueue500,
    enqueue: round.enqueue / round.graphileEnqueue,
    enqueueBatch: round.enqueueBatch / round.graphileEnqueueBatch,
    latency: round.latencyMs / round.graphileLatencyMs,
  }));

  const crowded = await bench.database();
  await keelson.call('enqueue', crowded, 1, { slots: 24 });
  for (const statement of [BACKLOG, 'VACUUM ANALYZE', 'CHECKPOINT']) await bench.sql(crowded, statement);
  const drains = {
    drainSmall: on(keelson, 'drain', JOBS),
    drainMillion: () => keelson.call('drain', crowded, JOBS, { slots: 24 }),
  };
  await bench.compare(drains, (round) => ({ backlog: round.drainMillion / round.drainSmall }));
}
