import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from './import/files.js';

export const peers = { 'csv-parse': '6.1.0', 'class-transformer': '0.5.1' };

export const targets = {
  xlsx: { min: 2.5 },
  csv: { min: 2.5 },
  memory: { max: 0.6 },
  growth: { max: 11 },
  undo: { max: 2 },
  // The p95 of other users' requests during an import, over 500 ms.
  othersWait: { max: 1 },
};

const ROWS = { warm: 500, small: 5000, large: 50_000 };
const REQUEST_EVERY_MS = 50;

export default async function importing(bench) {
  const folder = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  for (const [size, count] of Object.entries(ROWS)) writeFiles(join(folder, size), count);
  const side = (name, env) => bench.side(new URL(`./import/${name}.js`, import.meta.url), env);

  const template = await bench.database();
  const preparing = side('keelson', { NODE_ENV: 'development' });
  const tokens = await preparing.call('prepare', template, ['admin', 'hr']);
  await preparing.stop();

  const keelson = {
    name: 'keelson',
    run: ({ address, path, keep }) => upload(address, tokens.admin, path, keep),
  };
  const usual = (withLedger) => ({
    name: 'usual-stack',
    run: ({ running, path, keep }) => running.call('importFile', path, keep, withLedger),
  });

  /** One sample, in a new process and on a new database, so that each peak of memory is its own. */
  const sample =
    ({ name, run: importFile }, size, format, watch) =>
    async () => {
      const [url, running] = [await bench.database(template), side(name)];
      const address = await running.call('start', url);
      const run = (file, keep) =>
        importFile({ running, address, path: join(folder, `${file}.${format}`), keep });
      await run('warm', false);
      await bench.sql(url, 'CHECKPOINT');
      const idle = await running.call('memory');

      const stopWatching = watch?.(address);
      const started = performance.now();
      const saved = await run(size, true);
      const seconds = (performance.now() - started) / 1000;
      const watched = await stopWatching?.();
      if (saved !== ROWS[size]) throw new Error(`${name} saved ${saved} of ${ROWS[size]} rows.`);

      const { peak } = await running.call('memory');
      await running.stop();
      await bench.drop(url);
      return watched ?? { seconds, rowsPerSecond: saved / seconds, megabytes: peak - idle.now };
    };

  const figures = await bench.medians({
    undo: () => timeUndo(bench, template, side('keelson'), tokens.admin, join(folder, 'large.xlsx')),
    xlsx: sample(keelson, 'large', 'xlsx'),
    usualXlsx: sample(usual(true), 'large', 'xlsx'),
    csv: sample(keelson, 'large', 'csv'),
    usualCsv: sample(usual(true), 'large', 'csv'),
    bareXlsx: sample(usual(false), 'large', 'xlsx'),
    bareCsv: sample(usual(false), 'large', 'csv'),
    smallXlsx: sample(keelson, 'small', 'xlsx'),
    others: sample(keelson, 'large', 'xlsx', (address) => listEmployees(address, tokens.hr)),
  });
  return {
    figures,
    ratios: {
      xlsx: figures.xlsx.rowsPerSecond / figures.usualXlsx.rowsPerSecond,
      csv: figures.csv.rowsPerSecond / figures.usualCsv.rowsPerSecond,
      // Against a usual stack that saves the employees alone, without the leave grant that each also gets.
      xlsxBare: figures.xlsx.rowsPerSecond / figures.bareXlsx.rowsPerSecond,
      csvBare: figures.csv.rowsPerSecond / figures.bareCsv.rowsPerSecond,
      memory: figures.xlsx.megabytes / figures.usualXlsx.megabytes,
      growth: figures.xlsx.seconds / figures.smallXlsx.seconds,
      undo: figures.undo.seconds / figures.undo.importSeconds,
      othersWait: figures.others.p95Ms / 500,
    },
  };
}

async function call(url, token, init) {
  const response = await fetch(url, { ...init, headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

async function upload(address, token, path, keep) {
  const body = new FormData();
  body.set('file', new Blob([readFileSync(path)]), 'staff');
  const url = `${address}/api/employees/import${keep ? '' : '/preview'}`;
  return (await call(url, token, { method: 'POST', body })).created;
}

/** Imports the file and takes it back, in one new process. */
async function timeUndo(bench, template, running, token, path) {
  const url = await bench.database(template);
  const address = await running.call('start', url);
  const timed = async (work) => {
    await bench.sql(url, 'CHECKPOINT');
    const started = performance.now();
    const count = await work();
    if (count !== ROWS.large) throw new Error(`Only ${count} of ${ROWS.large} rows were imported or undone.`);
    return (performance.now() - started) / 1000;
  };
  const importSeconds = await timed(() => upload(address, token, path, true));
  const [{ id }] = (await call(`${address}/_keelson/imports`, token)).items;
  const seconds = await timed(
    async () => (await call(`${address}/_keelson/imports/${id}/undo`, token, { method: 'POST' })).undone,
  );
  await running.stop();
  await bench.drop(url);
  return { seconds, importSeconds };
}

/** Sends on a fixed beat, answered or not: waiting for each answer would hide a stall behind one slow request. */
function listEmployees(address, token) {
  const requests = [];
  const timer = setInterval(() => {
    const sent = performance.now();
    requests.push(call(`${address}/api/employees`, token).then(() => performance.now() - sent));
  }, REQUEST_EVERY_MS);
  return async () => {
    clearInterval(timer);
    const waits = (await Promise.all(requests)).sort((a, b) => a - b);
    return { requests: waits.length, p95Ms: waits[Math.floor(waits.length * 0.95)], slowestMs: waits.at(-1) };
  };
}
