import { setImmediate, setTimeout } from 'node:timers/promises';
import { median } from '../support/medians.js';

const BATCH = 1000;
const payloads = (count) => Array.from({ length: count }, (_, n) => ({ n }));
const perSecond = (count, since) => count / ((performance.now() - since) / 1000);

/**
 * The same measurements for any queue. `open(url, settings)` answers one with `add(payload)`, `addMany(payloads)`,
 * `work(handler)`, `finished()`, `analyze()` and `close()`.
 */
export function measurementsOf(open) {
  const withQueue = (measure) => async (url, count, settings) => {
    const queue = await open(url, settings);
    try {
      return await measure(queue, count);
    } finally {
      await queue.close();
    }
  };
  return {
    drain: withQueue(drain),
    enqueue: withQueue(enqueue),
    enqueueBatch: withQueue(enqueueBatch),
    latency: withQueue(latency),
  };
}

/** Jobs a second, from the first start until the database has the outcome of the last. */
async function drain(queue, count) {
  await enqueueBatch(queue, count);
  await queue.analyze();
  let started = 0;
  let since;
  await new Promise((resolve, reject) => {
    const handler = () => {
      since ??= performance.now();
      if (++started === count) resolve();
    };
    queue.work(handler).catch(reject);
  });
  do await setImmediate();
  while (!(await queue.finished()));
  return perSecond(count, since);
}

/** Jobs a second, each committed before the next is sent. */
async function enqueue(queue, count) {
  const since = performance.now();
  for (const payload of payloads(count)) await queue.add(payload);
  return perSecond(count, since);
}

async function enqueueBatch(queue, count) {
  const batch = payloads(BATCH);
  const since = performance.now();
  for (let added = 0; added < count; added += BATCH) await queue.addMany(batch);
  return perSecond(count, since);
}

/** Milliseconds from the call that enqueues to the start of the handler, on an idle worker. */
async function latency(queue, count) {
  let onStart;
  await queue.work(() => onStart(performance.now()));
  const samples = [];
  for (const payload of payloads(count)) {
    await setTimeout(10);
    const start = new Promise((resolve) => (onStart = resolve));
    const since = performance.now();
    await queue.add(payload);
    samples.push((await start) - since);
  }
  return median(samples);
}
