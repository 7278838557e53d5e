import { Connections, serviceActor, UnitOfWork } from 'keelson/core';
import { Jobs, JobWorker } from 'keelson/jobs';
import { defineJob, startStandalone } from '../../jobs/support/standalone.js';
import { measurementsOf } from './measure.js';

export const { drain, enqueue, enqueueBatch, latency } = measurementsOf(async (url, { slots, inUnit }) => {
  let handler;
  const Noop = defineJob('noop', {}, () => handler());
  const app = await startStandalone(url, [Noop], { slots });
  const [jobs, worker, unit, connections] = [Jobs, JobWorker, UnitOfWork, Connections].map((token) =>
    app.get(token),
  );
  const actor = serviceActor('bench');
  const add = (payload) => jobs.enqueue(Noop, payload);

  return {
    add: inUnit ? (payload) => unit.run({ actor }, () => add(payload)) : add,
    addMany: (payloads) =>
      jobs.enqueueMany(
        Noop,
        payloads.map((payload) => ({ payload })),
      ),
    analyze: () => connections.query('ANALYZE'),
    work(noop) {
      handler = noop;
      return worker.start();
    },
    // Stopping answers once the store has the outcome of every run that was started.
    finished: () => worker.stop().then(() => true),
    close: () => app.close(),
  };
});
