import { Resources } from 'keelson/core';
import { Routes } from '../../libs/core/src/internal.js';
import { checkTrail, type LeakCheckUser } from 'keelson/testing';
import { SweepRequests } from '../../libs/testing/src/leaks/sweep-requests.js';
import { Visitor } from '../../libs/testing/src/leaks/visitor.js';
import { useApp } from '../support/app.js';
import { itOnServer } from '../support/on-server.js';
import { bearerUser, browserUser } from './users.js';
import { fillEmptyResources, requests } from './sweep-requests.js';

const app = useApp();
const LOCAL = 'hr-istanbul';

/** They answer differently each time. `checkTrail` covers the trail. */
const CHANGING = /^\/_keelson\/(audit|sessions?|tokens|me$|metrics|jobs|privacy\/(me|overview))|\.ics$/;

beforeAll(async () => {
  await fillEmptyResources(app);
  await app.sql(`UPDATE app_user SET roles = '{hr,admin,privacy}' WHERE name = $1`, [LOCAL]);
  await app.sql(`UPDATE employee SET manager_id = $1 WHERE staff_number = '1051'`, [
    await app.employeeId(1052),
  ]);
});

/** Changes what only Berlin's HR may know. Who works there, and who is away, stays the same. */
async function changeBerlin() {
  const inBerlin = `SELECT id FROM employee WHERE office_id = (SELECT id FROM office WHERE name = 'Berlin')`;
  const strangers = `${inBerlin} AND staff_number <> '1051'`;
  const raise = `salary = '{"amount": "9876.00", "currency": "EUR"}'`;
  await app.sql(`
    ALTER TABLE leave_entry DISABLE TRIGGER USER;
    UPDATE leave_entry SET days = days * 2 WHERE employee_id IN (${strangers});
    ALTER TABLE leave_entry ENABLE TRIGGER USER;
    ALTER TABLE employee DISABLE TRIGGER USER;
    UPDATE employee SET ${raise}, birth_date = '1960-01-01' WHERE id IN (${inBerlin});
    UPDATE employee SET staff_number = 'B' || staff_number, address = 'Moved', hire_date = hire_date - 400,
      end_date = coalesce(end_date, current_date + 45) WHERE id IN (${strangers}) AND hire_date < current_date;
    ALTER TABLE employee ENABLE TRIGGER USER;
    UPDATE employment_term SET ${raise} WHERE employee_id IN (${inBerlin});
    UPDATE employment_term SET job_title = 'Promoted' WHERE planned AND employee_id IN (${inBerlin});
    UPDATE leave_request SET type_code = 'special' WHERE employee_id IN (${strangers});
    UPDATE checklist_task SET title = 'Hand in the keys', due_date = current_date WHERE employee_id IN (${strangers});
    UPDATE hr_case SET title = 'Escalated' WHERE employee_id IN (${inBerlin});
    UPDATE entitlement_override SET days_per_year = 40 WHERE employee_id IN (${inBerlin});
    UPDATE opening_balance SET days = 1 WHERE employee_id IN (${inBerlin});
    UPDATE change_request SET summary = 'Something else' WHERE employee_id IN (${inBerlin})`);
}

/** Every page that HR without a limit can open, with the records that they find there. */
async function pagesOf(visitor: Visitor): Promise<string[]> {
  const generated = new SweepRequests(visitor, app.nest.get(Resources).all, []);
  const given = requests(app) ?? {};
  const people = [await app.employeeId(1051), await app.employeeId(1057)];
  const pages = new Set([`/api/leave/calendar?month=${app.clock.today().slice(0, 7)}&q=a`]);
  for (const { id } of await visitor.items('/api/payroll/offices'))
    pages.add(`/api/payroll/handover?office=${id}&month=${app.clock.today().slice(0, 7)}`);
  for (const route of app.nest.get(Routes).all) {
    const { method, path, listParameters, response } = route;
    if (method !== 'GET' || CHANGING.test(path)) continue;
    const calls = [...((await given[`GET ${path}`]?.(visitor)) ?? []), ...(await generated.for(route))];
    if (/^\/api\/employees\/:id[^:]*$/.test(path)) calls.push(...people.map((id) => ({ params: { id } })));
    if (listParameters && response !== 'file') calls.push({ ...calls[0], query: 'limit=200' });
    for (const { params = {}, query = '' } of calls)
      if (!/format=(xlsx|pdf)/.test(query))
        pages.add(`${path.replace(/:(\w+)/g, (_, name) => String(params[name]))}?${query}`);
  }
  return [...pages];
}

// Thousands of calls, which take the embedded database many minutes.
itOnServer(
  'answers HR for Istanbul the same, whatever Berlin’s HR knows',
  async () => {
    const visit = (user: LeakCheckUser) => new Visitor(app.url, user);
    const unlimited = visit(browserUser(app, 'hr'));
    const pages = await pagesOf(unlimited);
    // A token gets raw values wherever its owner could reveal them.
    const callers = [
      { visitor: visit(browserUser(app, LOCAL)), pages },
      {
        visitor: visit(bearerUser(app, LOCAL)),
        pages: pages.filter((page) => /^\/api\/(employ|change|payroll)/.test(page)),
      },
      { visitor: unlimited, pages: pages.filter((page) => /^\/api\/(cases|leave\/balances)\?/.test(page)) },
    ];
    const ask = async () => {
      const answers = new Map<string, string>();
      for (const { visitor, pages: some } of callers)
        for (const page of some) {
          const { status, text } = await visitor.call('GET', page);
          answers.set(
            `${visitor.user.name} ${page}`,
            `${status} ${text.replace(/"requestId":"[^"]*"/g, '')}`,
          );
        }
      return answers;
    };
    const before = await ask();
    await changeBerlin();
    const after = await ask();

    const differing = [...before.keys()].filter((key) => before.get(key) !== after.get(key));
    expect(differing.filter((key) => key.startsWith(LOCAL))).toEqual([]);
    expect(differing.filter((key) => key.startsWith('hr ')).length).toBeGreaterThan(1);
    expect([...before.values()].filter((answer) => answer.startsWith('200')).length).toBeGreaterThan(100);
  },
  300_000,
);

itOnServer(
  'shows them nothing in the trail that the records would not',
  async () => {
    const { probes } = await checkTrail(app.nest, { users: [browserUser(app, LOCAL)] });
    expect(probes).toBeGreaterThan(10);
  },
  300_000,
);
