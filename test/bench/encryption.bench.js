import { Client, rateOf } from './http/load.js';
import { employee } from './import/files.js';

export const targets = { list: { min: 0.95 }, import: { max: 1.2 } };

const ROWS = 50_000;
const CLIENTS = 16;
const SECONDS = 4;

function fileOf(count, first = 0) {
  const rows = Array.from({ length: count }, (_, n) => {
    const { salary: _salary, ...cells } = employee(first + n);
    return { ...cells, iban: `DE893704004405${10_000_000 + first + n}` };
  });
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join('\n');
}

async function upload(address, csv, step = '') {
  const body = new FormData();
  body.set('file', new Blob([csv]), 'people.csv');
  const response = await fetch(`${address}/api/people/import${step}`, { method: 'POST', body });
  const { created, failed } = await response.json();
  if (!(created > 0) || failed > 0)
    throw new Error(`The import answered ${response.status}, with ${failed} failed rows.`);
}

export default async function encryption(bench) {
  const [large, small] = [fileOf(ROWS), fileOf(500, ROWS)];
  const serve = async (encrypted) => {
    const [url, running] = [
      await bench.database(),
      bench.side(new URL('./encryption/app.js', import.meta.url)),
    ];
    const address = await running.call('start', url, encrypted);
    await upload(address, small);
    return { url, running, address };
  };

  const importing = (encrypted) => async () => {
    const { url, running, address } = await serve(encrypted);
    await bench.sql(url, 'CHECKPOINT');
    const started = performance.now();
    await upload(address, large);
    const seconds = (performance.now() - started) / 1000;
    await running.stop();
    await bench.drop(url);
    return seconds;
  };
  await bench.compare({ importSeconds: importing(true), plainImportSeconds: importing(false) }, (round) => ({
    import: round.importSeconds / round.plainImportSeconds,
  }));

  const listing = async (encrypted) => {
    const client = new Client((await serve(encrypted)).address, {});
    const measure = (seconds = SECONDS) => rateOf(CLIENTS, seconds, () => client.send('GET', '/api/people'));
    await measure(10);
    return measure;
  };
  await bench.compare({ list: await listing(true), plainList: await listing(false) }, (round) => ({
    list: round.list / round.plainList,
  }));
}
