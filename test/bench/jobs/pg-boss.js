import { requirePeer } from '../support/peers.js';
import { measurementsOf } from './measure.js';

const PgBoss = requirePeer('pg-boss');

export const { drain } = measurementsOf(async (url, { slots, indexed }) => {
  const boss = await new PgBoss(url).start();
  await boss.createQueue('noop');
  const sql = (text) => boss.getDb().executeSql(text);
  // Its schema has no index for the order in which it fetches, so each fetch sorts all that waits.
  if (indexed) await sql(`CREATE INDEX ON pgboss.job (name, created_on, id) WHERE state < 'active'`);
  let working;

  // Its own `work` waits at least 500 ms between fetches. Fetching and completing in a loop is its fastest.
  async function fetchUntilEmpty(handler) {
    for (let jobs; (jobs = await boss.fetch('noop', { batchSize: slots, priority: false })).length > 0;) {
      await Promise.all(jobs.map(async (job) => handler(job.data)));
      await boss.complete(
        'noop',
        jobs.map((job) => job.id),
      );
    }
  }

  return {
    addMany: (payloads) => boss.insert(payloads.map((data) => ({ name: 'noop', data }))),
    analyze: () => sql('ANALYZE'),
    work: (handler) => (working = fetchUntilEmpty(handler)),
    finished: () => working.then(() => true),
    close: () => boss.stop({ graceful: false, wait: true }),
  };
});
