import { Client, rateOf } from './http/load.js';

export const targets = { list: { min: 1 }, save: { min: 0.6 } };

const CLIENTS = 16;
const SECONDS = 4;
// V8 goes on optimising both servers for some thousands of requests.
const WARM_UP_SECONDS = 15;

export default async function http(bench) {
  const template = await bench.database();
  const preparing = bench.side(new URL('./import/keelson.js', import.meta.url), { NODE_ENV: 'development' });
  // The clerk can reveal only their own record, so the others are masked.
  const { clerk } = await preparing.call('prepare', template, ['clerk']);
  await preparing.stop();

  const serve = async (name) => {
    const url = await bench.database(template);
    const address = await bench.side(new URL(`./http/${name}.js`, import.meta.url)).call('start', url);
    const client = new Client(address, { authorization: `Bearer ${clerk}` });
    const employees = await bench.sql(url, 'SELECT id, version FROM employee ORDER BY staff_number DESC');
    return { url, client, employees };
  };
  const [keelson, bare] = [await serve('keelson'), await serve('bare')];

  const list =
    ({ client }, path) =>
    (seconds = SECONDS) =>
      rateOf(CLIENTS, seconds, async () => {
        const body = await client.send('GET', path);
        if (body.length < 10_000) throw new Error(`${path} did not answer 50 employees.`);
      });
  /** Each client saves an employee of its own, so that none waits for another's row. */
  const save =
    ({ client, employees }, field) =>
    (seconds = SECONDS) =>
      rateOf(CLIENTS, seconds, async (index) => {
        const { id, version } = employees[index];
        employees[index] = JSON.parse(
          await client.send('PATCH', `/api/employees/${id}`, { version, [field]: `No. ${version}` }),
        );
      });

  const measurements = {
    list: list(keelson, '/api/employees'),
    bareList: list(bare, '/api/employees'),
    bareListOfColumns: list(bare, '/api/employees/columns'),
    save: save(keelson, 'phone'),
    bareSave: save(bare, 'phone'),
    // A job title also goes into the person's history, which the bare side does not keep.
    saveDated: save(keelson, 'jobTitle'),
  };
  // Unmeasured, so that no side's first round runs on cold code.
  for (const measure of Object.values(measurements)) await measure(WARM_UP_SECONDS);
  await bench.compare(measurements, (round) => ({
    list: round.list / round.bareList,
    listAgainstColumns: round.list / round.bareListOfColumns,
    save: round.save / round.bareSave,
    saveDated: round.saveDated / round.bareSave,
  }));

  const [logged] = await bench.sql(
    keelson.url,
    `SELECT count(*) FILTER (WHERE kind = 'update') AS saves, count(*) FILTER (WHERE kind = 'read') AS reads
    FROM keelson_audit_entries WHERE user_name = 'clerk'`,
  );
  if (Number(logged.reads) !== keelson.client.answered)
    throw new Error('Not every answer is in the read log.');
  if (Number(logged.saves) === 0) throw new Error('The saves were not audited.');
}
