import { Client } from './http/load.js';
import { employeeId, growCompany } from './scale/company.js';

export const targets = {
  deepPage: { max: 1.5 },
  timeline: { max: 1.5 },
  inbox: { max: 1.5 },
  accessReport: { max: 1.5 },
  exportMemory: { max: 1.3 },
};

const SIZES = { small: 10_000, large: 100_000 };
const CALLS = 60;

const keelson = new URL('./import/keelson.js', import.meta.url);

/** Milliseconds for one call, as the mean of calls in a row that each answer some items. */
async function timeOf(client, pathOf) {
  const started = performance.now();
  for (let call = 0; call < CALLS; call++) {
    const path = pathOf();
    if (JSON.parse(await client.send('GET', path)).items.length === 0) throw new Error(`${path} is empty.`);
  }
  return (performance.now() - started) / CALLS;
}

async function cursorAt(client, row) {
  let cursor = '';
  for (let passed = 0; passed < row; passed += 500)
    cursor = JSON.parse(await client.send('GET', `/api/employees?limit=500&cursor=${cursor}`)).nextCursor;
  return cursor;
}

/** In a new process each time, since a peak never comes down. */
async function exportPeak(bench, url, token, rows) {
  const side = bench.side(keelson);
  const client = new Client(await side.call('start', url), { authorization: `Bearer ${token}` });
  const file = await client.send('GET', '/api/employees/export?format=csv');
  if (file.toString().split('\n').length < rows) throw new Error('The export is not whole.');
  const { peak } = await side.call('memory');
  await side.stop();
  return peak;
}

async function measurementsAt(bench, template, tokens, size) {
  const url = await bench.database(template);
  await growCompany((text, values) => bench.sql(url, text, values), size);
  const address = await bench.side(keelson).call('start', url);
  const as = (user) => new Client(address, { authorization: `Bearer ${tokens[user]}` });
  const [clerk, manager, hr, privacy] = ['clerk', 'manager', 'hr', 'privacy'].map(as);
  const cursor = await cursorAt(clerk, size * 0.9);
  // Another person each time, so that no answer comes from pages that the last call has just read.
  let calls = 0;
  const someone = () => employeeId(1 + ((++calls * 7_919) % size));

  const timed = {
    deepPage: () => timeOf(clerk, () => `/api/employees?cursor=${cursor}`),
    timeline: () => timeOf(clerk, () => `/api/employees/${someone()}/history`),
    inbox: () => timeOf(manager, () => '/_keelson/inbox'),
    // Everything that waits is in HR's inbox, so the large one holds ten times as much.
    inboxOfHr: () => timeOf(hr, () => '/_keelson/inbox'),
    accessReport: () => timeOf(privacy, () => `/_keelson/privacy/employees/${someone()}/access`),
  };
  // Unmeasured, so that no first round runs on cold code.
  for (const measure of Object.values(timed)) await measure();
  return { ...timed, exportMemory: () => exportPeak(bench, url, tokens.clerk, size) };
}

export default async function scale(bench) {
  const template = await bench.database();
  const preparing = bench.side(keelson, { NODE_ENV: 'development' });
  const tokens = await preparing.call('prepare', template, ['clerk', 'manager', 'hr', 'privacy']);
  await preparing.stop();
  const small = await measurementsAt(bench, template, tokens, SIZES.small);
  const large = await measurementsAt(bench, template, tokens, SIZES.large);

  const [figures, ratios] = [{}, {}];
  for (const name of Object.keys(small)) {
    console.error(name);
    figures[name] = await bench.medians({ small: small[name], large: large[name] });
    ratios[name] = figures[name].large / figures[name].small;
  }
  return { figures, ratios };
}
