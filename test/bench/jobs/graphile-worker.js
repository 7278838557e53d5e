import pg from 'pg';
import { requirePeer } from '../support/peers.js';
import { measurementsOf } from './measure.js';

const { Logger, makeWorkerUtils, run } = requirePeer('graphile-worker');
// It logs a line for each job, which would be measured too.
const logger = new Logger(() => () => {});

export const { drain, enqueue, enqueueBatch, latency } = measurementsOf(
  async (url, { slots, localQueue }) => {
    const pgPool = new pg.Pool({ connectionString: url, max: Math.min(slots, 24) + 1 });
    pgPool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    const utils = await makeWorkerUtils({ pgPool, logger });
    await utils.migrate();
    const batching = localQueue && {
      localQueue: { size: localQueue },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    };
    let runner;

    return {
      add: (payload) => utils.addJob('noop', payload),
      addMany: (payloads) => utils.addJobs(payloads.map((payload) => ({ identifier: 'noop', payload }))),
      analyze: () => pgPool.query('ANALYZE'),
      async work(noop) {
        const preset = { worker: { concurrentJobs: slots, ...batching } };
        runner = await run({ pgPool, logger, preset, noHandleSignals: true, taskList: { noop } });
      },
      finished: async () =>
        (await pgPool.query('SELECT FROM graphile_worker._private_jobs LIMIT 1')).rowCount === 0,
      async close() {
        await runner?.stop();
        await utils.release();
        await pgPool.end();
      },
    };
  },
);
