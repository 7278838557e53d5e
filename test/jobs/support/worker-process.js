// A worker for tests to kill, pause and stop. Arguments: its name, a database URL, a journal file and options.
import { once } from 'node:events';
import { openSync, writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Clock, UnitOfWork } from 'keelson/core';
import { Jobs, JobWorker } from 'keelson/jobs';
import { defineJob, startStandalone } from './standalone.js';

const [name, url, journalFile, settings] = process.argv.slice(2);
const { hangAt, ...options } = JSON.parse(settings);
const journal = openSync(journalFile, 'a');
let started = 0;

const record = (id) => app.get(UnitOfWork).query('INSERT INTO result VALUES ($1, $2)', [id, name]);

/** Notes when this process has a run in hand, by a clock that all processes on the machine share. */
function journalled(work) {
  return async (_, { id }) => {
    const note = (event) => writeSync(journal, `${id} ${event} ${process.hrtime.bigint()}\n`);
    note('start');
    try {
      if (++started === hangAt) await new Promise(() => console.log('hanging'));
      await work(id);
    } finally {
      note('end');
    }
  };
}

const jobs = {
  wait: defineJob(
    'wait',
    { retryDelayMs: 0 },
    journalled(() => setTimeout(2)),
  ),
  pay: defineJob('pay', { atomic: true, retryDelayMs: 0, attempts: 1000 }, journalled(record)),
  gated: defineJob('gated', { atomic: true }, async (_, { id }) => {
    console.log(`at the gate with ${id}`);
    await once(process, 'gate');
    await record(id);
  }),
  hourly: defineJob('hourly', { schedule: { everyMs: 3_600_000 } }, (_, { id }) => record(id)),
};
class Announcer {
  async onModuleDestroy() {
    // The other modules' hooks, the worker's among them, run before the next turn of the event loop.
    setImmediate(() => console.log('stopping'));
  }
}
const app = await startStandalone(url, [...Object.values(jobs), Announcer], options);

const commands = {
  start: () => app.get(JobWorker).start(),
  drain: () => app.get(JobWorker).drain(),
  open: () => process.emit('gate'),
  enqueue: (type, count) => app.get(Jobs).enqueueMany(jobs[type], Array(count).fill({ payload: null })),
  async tickAt(time) {
    app.get(Clock).now = () => new Date(time);
    await app.get(JobWorker).tick();
    await app.get(JobWorker).drain();
  },
};
process.on('message', async ([command, ...args]) =>
  process.send({ result: await commands[command](...args) }),
);
process.on('disconnect', () => process.exit(1));
process.on('SIGTERM', async () => {
  await app.close();
  process.exit(0);
});
process.send({ result: 'ready' });
