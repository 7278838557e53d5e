import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from './import/files.js';
import { addOffices, leaveFile, openingFile } from './scale/leave-history.js';
import { apiOf, onEachBeat, timed } from './support/api.js';

export const peers = { 'csv-parse': '6.1.0', 'class-transformer': '0.5.1' };

export const targets = {
  xlsx: { min: 2.5 },
  csv: { min: 2.5 },
  memory: { max: 0.6 },
  growth: { max: 11 },
  undo: { max: 2 },
  leaveRows: { max: 10 },
  openingRows: { max: 10 },
  // The p95 of other users' requests during an import, over 500 ms.
  othersWait: { max: 1 },
};

const ROWS = { warm: 500, small: 5000, large: 50_000 };
const PEOPLE = 5000;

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
    run: ({ address, path, keep }) => upload(apiOf(address, tokens.admin), path, keep),
  };
  const usual = {
    name: 'usual-stack',
    run: ({ running, path, keep }) => running.call('importFile', path, keep),
  };

  /** One sample, in a new process and on a new database, so that each peak of memory is its own. */
  const sample =
    ({ name, run: importFile }, size, format, { watch, afterwards } = {}) =>
    async () => {
      const [url, running] = [await bench.database(template), side(name)];
      const address = await running.call('start', url);
      const run = (file, keep) =>
        importFile({ running, address, path: join(folder, `${file}.${format}`), keep });
      await run('warm', false);
      await bench.sql(url, 'CHECKPOINT');
      const idle = await running.call('memory');

      const stopWatching = watch?.(address);
      const [seconds, saved] = await timed(() => run(size, true));
      const watched = await stopWatching?.();
      if (saved !== ROWS[size]) throw new Error(`${name} saved ${saved} of ${ROWS[size]} rows.`);

      const { peak } = await running.call('memory');
      const more = await afterwards?.(url, address);
      await running.stop();
      await bench.drop(url);
      return watched ?? { seconds, megabytes: peak - idle.now, ...more };
    };

  async function undo(url, address) {
    const admin = apiOf(address, tokens.admin);
    const [{ id }] = (await admin.get('/_keelson/imports')).items;
    await bench.sql(url, 'CHECKPOINT');
    const [undoSeconds, { undone }] = await timed(() => admin.post(`/_keelson/imports/${id}/undo`));
    if (undone !== ROWS.large) throw new Error(`Only ${undone} of ${ROWS.large} rows were undone.`);
    return { undoSeconds };
  }

  const withLeave = await bench.database(template);
  const growing = side('keelson');
  const office = { name: 'Large', size: PEOPLE };
  await addOffices(
    (text) => bench.sql(withLeave, text),
    apiOf(await growing.call('start', withLeave), tokens.hr),
    [office],
  );
  await growing.stop();

  async function leave() {
    const [url, running] = [await bench.database(withLeave), side('keelson')];
    const hr = apiOf(await running.call('start', url), tokens.hr);
    const secondsFor = async (resource, fileOf) => {
      await hr.upload(`/api/${resource}/import/preview`, fileOf({ ...office, size: ROWS.warm }));
      await bench.sql(url, 'CHECKPOINT');
      const [seconds, { created }] = await timed(() => hr.upload(`/api/${resource}/import`, fileOf(office)));
      if (created !== PEOPLE) throw new Error(`Only ${created} of ${PEOPLE} ${resource} were imported.`);
      return seconds;
    };
    const requestSeconds = await secondsFor('leave-requests', leaveFile);
    const openingSeconds = await secondsFor('opening-balances', openingFile);
    await running.stop();
    await bench.drop(url);
    return { requestSeconds, openingSeconds };
  }

  const measurements = {
    xlsx: sample(keelson, 'large', 'xlsx', { afterwards: undo }),
    usualXlsx: sample(usual, 'large', 'xlsx'),
    smallXlsx: sample(keelson, 'small', 'xlsx'),
    usualCsv: sample(usual, 'large', 'csv'),
    csv: sample(keelson, 'large', 'csv'),
    leave,
    others: sample(keelson, 'large', 'xlsx', {
      watch: (address) => listEmployees(apiOf(address, tokens.hr)),
    }),
  };
  await bench.compare(measurements, (round) => {
    const asManyEmployees = (round.csv.seconds * PEOPLE) / ROWS.large;
    return {
      xlsx: round.usualXlsx.seconds / round.xlsx.seconds,
      csv: round.usualCsv.seconds / round.csv.seconds,
      memory: round.xlsx.megabytes / round.usualXlsx.megabytes,
      growth: round.xlsx.seconds / round.smallXlsx.seconds,
      undo: round.xlsx.undoSeconds / round.xlsx.seconds,
      leaveRows: round.leave.requestSeconds / asManyEmployees,
      openingRows: round.leave.openingSeconds / asManyEmployees,
      othersWait: round.others.p95Ms / 500,
    };
  });
}

async function upload(api, path, keep) {
  return (await api.upload(`/api/employees/import${keep ? '' : '/preview'}`, readFileSync(path))).created;
}

function listEmployees(api) {
  const stop = onEachBeat(() => api.get('/api/employees'));
  return async () => {
    const waits = await stop();
    return { requests: waits.length, p95Ms: waits[Math.floor(waits.length * 0.95)], slowestMs: waits.at(-1) };
  };
}
