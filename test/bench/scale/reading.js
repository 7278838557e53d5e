import { Client } from '../http/load.js';
import { addPeople, employeeId, growCompany } from './company.js';

const CALLS = 30;
const keelson = new URL('../import/keelson.js', import.meta.url);
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** Milliseconds for one call, as the mean of calls in a row that each answer something. */
async function timeOf(client, pathOf, calls = CALLS) {
  const started = performance.now();
  for (let call = 0; call < calls; call++) {
    const path = pathOf();
    const { items, rows } = JSON.parse(await client.send('GET', path));
    if ((items ?? rows).length === 0) throw new Error(`${path} is empty.`);
  }
  return (performance.now() - started) / calls;
}

async function cursorAt(client, row) {
  let cursor = '';
  for (let passed = 0; passed < row; passed += 500)
    cursor = JSON.parse(await client.send('GET', `/api/employees?limit=500&cursor=${cursor}`)).nextCursor;
  return cursor;
}

/** Parts of the names that PostgreSQL has sampled for its statistics, and so takes for common. */
async function sampledNames(bench, url) {
  const rows = await bench.sql(
    url,
    `SELECT substring(text FROM 'person ([0-9a-f]{8})') AS name
    FROM pg_stats, unnest(histogram_bounds::text::text[]) AS text WHERE tablename ~ '^keelson_search_'`,
  );
  return rows.flatMap(({ name }) => name ?? []);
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

/** Serves a company of this size. It answers the server's address, and what can be measured there. */
export async function readingAt(bench, template, tokens, size) {
  const url = await bench.database(template);
  await growCompany((text, values) => bench.sql(url, text, values), size);
  const address = await bench.side(keelson).call('start', url);
  const as = (user) => new Client(address, { authorization: `Bearer ${tokens[user]}` });
  const [clerk, manager, hr, privacy] = ['clerk', 'manager', 'hr', 'privacy'].map(as);
  const cursor = await cursorAt(clerk, size * 0.9);
  // Another person each time, so that no answer comes from pages that the last call has just read.
  let calls = 0;
  const number = () => 1 + ((++calls * 7_919) % size);
  const sampled = await sampledNames(bench, url);
  const trail = (filter) => () => timeOf(privacy, () => `/_keelson/audit?${filter}`);

  const timed = {
    deepPage: () => timeOf(clerk, () => `/api/employees?cursor=${cursor}`),
    timeline: () => timeOf(clerk, () => `/api/employees/${employeeId(number())}/history`),
    search: () => timeOf(clerk, () => `/api/employees?q=${employeeId(`name${number()}`).slice(0, 8)}`),
    searchSampled: () => timeOf(clerk, () => `/api/employees?q=${sampled[++calls % sampled.length]}`),
    inbox: () => timeOf(manager, () => '/_keelson/inbox'),
    // Everything that waits is in HR's inbox, so the large one holds ten times as much.
    inboxOfHr: () => timeOf(hr, () => '/_keelson/inbox'),
    accessReport: () => timeOf(privacy, () => `/_keelson/privacy/employees/${employeeId(number())}/access`),
    trailByDate: trail(`filter[at][lte]=${daysAgo(300)}`),
    trailByAction: trail('filter[action]=export'),
    trailByScreen: trail('filter[screen]=directory'),
  };
  // Unmeasured, so that no first round runs on cold code.
  for (const measure of Object.values(timed)) await measure();
  return { address, timed, exportPeak: () => exportPeak(bench, url, tokens.clerk, size) };
}

/** Like `readingAt`, for the reports. */
export async function reportingAt(bench, template, tokens, size) {
  const url = await bench.database(template);
  await addPeople((text) => bench.sql(url, text), size);
  const address = await bench.side(keelson).call('start', url);
  const hr = new Client(address, { authorization: `Bearer ${tokens.hr}` });
  const timed = {
    headcount: () => timeOf(hr, () => `/api/reports/headcount?on=${daysAgo(0)}`, 3),
    sickness: () => timeOf(hr, () => '/api/reports/sickness?by=month', 2),
  };
  for (const measure of Object.values(timed)) await measure();
  return { address, timed };
}
