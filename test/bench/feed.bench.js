import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from './import/files.js';
import { median } from './support/medians.js';

export const targets = {
  // The slowest delivery, over one second.
  latency: { max: 1 },
  importSlowdown: { max: 1.1 },
};

const ROWS = { warm: 500, large: 50_000 };
const COMMITS = 40;

export default async function feed(bench) {
  const folder = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  for (const [size, count] of Object.entries(ROWS)) writeFiles(join(folder, size), count);

  const template = await bench.database();
  const preparing = bench.side(new URL('./import/keelson.js', import.meta.url), { NODE_ENV: 'development' });
  const { admin } = await preparing.call('prepare', template, ['admin']);
  await preparing.stop();

  async function post(url, init) {
    const headers = { authorization: `Bearer ${admin}`, ...init.headers };
    const response = await fetch(url, { ...init, method: 'POST', headers });
    if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  function upload(url, size) {
    const body = new FormData();
    body.set('file', new Blob([readFileSync(join(folder, `${size}.csv`))]), 'staff');
    return post(url, { body });
  }

  async function addTrigger(address) {
    const create = (kind, values) =>
      post(`${address}/_keelson/${kind}`, {
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ name: 'New people', ...values }),
      });
    const script = await create('scripts', {
      task: 'mail.send',
      params: { to: 'hr@example.com', subject: 'New' },
    });
    await create('triggers', { script: script.id, resource: 'employees', event: 'created' });
  }

  /** One sample, in a new process and on a new database. */
  const sample = (listens, measure) => async () => {
    const [url, side] = [
      await bench.database(template),
      bench.side(new URL('./feed/keelson.js', import.meta.url)),
    ];
    const figures = await measure({ url, side, listens, address: await side.call('start', url, listens) });
    await side.stop();
    await bench.drop(url);
    return figures;
  };

  async function importing({ url, side, listens, address }) {
    if (listens) await addTrigger(address);
    await upload(`${address}/api/employees/import/preview`, 'warm');
    await bench.sql(url, 'CHECKPOINT');
    if (listens) await side.call('expectCreated', ROWS.large);
    const started = performance.now();
    const { created } = await upload(`${address}/api/employees/import`, 'large');
    const seconds = (performance.now() - started) / 1000;
    if (created !== ROWS.large) throw new Error(`The import saved ${created} of ${ROWS.large} rows.`);
    if (!listens) return { seconds };
    await side.call('allCreated');
    return { seconds, secondsToDeliver: (performance.now() - started) / 1000 - seconds };
  }

  const measurements = {
    alone: sample(false, importing),
    listened: sample(true, importing),
    latency: sample(true, async ({ url, side }) => {
      const times = await side.call('latencies', url, COMMITS);
      return { medianMs: median(times), slowestMs: Math.max(...times) };
    }),
  };
  await bench.compare(measurements, ({ alone, listened, latency }) => ({
    latency: latency.slowestMs / 1000,
    importSlowdown: listened.seconds / alone.seconds,
  }));
}
