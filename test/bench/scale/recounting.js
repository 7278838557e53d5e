import { csvOf } from '../import/files.js';
import { apiOf, timed } from '../support/api.js';
import { addOffices, DAY_OFF, leaveFile, openingFile } from './leave-history.js';

const SIZES = { small: 500, large: 5000 };

/** Serves two offices with years of leave. It answers the server's address, and the seconds that can be measured there. */
export async function recounting(bench, template, tokens) {
  const url = await bench.database(template);
  const address = await bench.side(new URL('../import/keelson.js', import.meta.url)).call('start', url);
  const [hr, admin] = [apiOf(address, tokens.hr), apiOf(address, tokens.admin)];
  const [small, large] = await addOffices(
    (text) => bench.sql(url, text),
    hr,
    Object.entries(SIZES).map(([name, size]) => ({ name, size })),
  );

  const holiday =
    ({ id, size }) =>
    async () => {
      const values = { office: id, date: DAY_OFF, name: 'A new holiday' };
      const [seconds, { requests }] = await timed(() =>
        hr.post('/api/leave/impact', { resource: 'holidays', values }),
      );
      if (requests.length !== size)
        throw new Error(`The holiday changed ${requests.length} of ${size} requests.`);
      return seconds;
    };

  async function policy() {
    const path = `/api/leave-policies/${large.policyId}`;
    const { version, daysPerYear } = await hr.get(path);
    await hr.patch(path, { version, daysPerYear: daysPerYear + 1 });
    const entries = async () => (await bench.sql(url, 'SELECT count(*) FROM leave_entry'))[0].count;
    const before = await entries();
    const [seconds] = await timed(() => hr.post(`${path}/apply`));
    if ((await entries()) - before < large.size) throw new Error('The policy did not reach everyone.');
    return seconds;
  }

  async function employees() {
    const [seconds, { created, importId }] = await timed(() =>
      admin.upload('/api/employees/import', csvOf(large.size)),
    );
    const { undone } = await admin.post(`/_keelson/imports/${importId}/undo`);
    if (created !== large.size || undone !== created)
      throw new Error(`Imported ${created}, and undid ${undone}.`);
    return seconds;
  }

  const preview = (resource, file) => async () =>
    (await timed(() => hr.upload(`/api/${resource}/import/preview`, file)))[0];

  await employees();
  return {
    address,
    timed: {
      smallHoliday: holiday(small),
      largeHoliday: holiday(large),
      policy,
      employees,
      leavePreview: preview('leave-requests', leaveFile(large)),
      openingPreview: preview('opening-balances', openingFile(large)),
    },
  };
}
