import request from 'supertest';
import { GrantYear } from '../../apps/server/src/leave/ledger/grant-year.job.js';
import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp({ env: { KEELSON_MCP: 'write' } });
const company = new Company(app);
const ids: Record<string, string> = {};
const path = (user: string) => `/api/employees/${ids[user]}`;

beforeAll(async () => {
  company.goTo('2027-01-11');
  await company.run(GrantYear);
  const numbers = { elif: 1001, manager: 1002, hr: 1003, hr2: 1004, clerk: 1005, sales: 1006, admin: 1008 };
  for (const [user, number] of Object.entries(numbers)) ids[user] = await app.employeeId(number);
});

const stored = async (user: string) =>
  (await app.sql('SELECT * FROM employee WHERE id = $1', [ids[user]]))[0];
const waiting = () => app.sql("SELECT * FROM change_request WHERE state = 'submitted' ORDER BY summary");
const decide = (user: string, id: string, transition = 'approve') =>
  company.post(user, `/api/change-requests/${id}/transitions/${transition}`, { comment: 'Checked' });
const upsert = async (user: string, resource: string, csv: string, suffix = '') =>
  ok(await company.post(user, `/api/${resource}/import${suffix}`, { csv, options: { mode: 'upsert' } }));

function held(response): string {
  expect([response.status, response.body._held?.message]).toEqual([
    202,
    expect.stringMatching(/^Not \w+ yet/),
  ]);
  return response.body._held.id;
}

afterEach(async () => {
  for (const { id, requested_by_id } of await waiting()) {
    const [{ name }] = await app.sql('SELECT name FROM app_user WHERE id = $1', [requested_by_id]);
    ok(await decide(name, id, 'withdraw'));
  }
});

describe('naming oneself as a manager', () => {
  const unchanged = async () => expect((await stored('elif')).manager_id).toBe(ids.manager);

  it('waits for HR, while the rest of the form is saved', async () => {
    const sick = await company.submit(undefined, '2027-06-07', '2027-06-08', { type: 'sick' }, 'employee');
    const response = await company.patch('clerk', path('elif'), { manager: ids.clerk, jobTitle: 'Lead' });
    const id = held(response);
    expect(response.body).toMatchObject({ jobTitle: 'Lead', manager: { id: ids.manager } });
    expect(response.body._held.message).toContain('Manager');
    expect((await company.get('clerk', `/api/leave-requests/${sick}`)).status).toBe(404);

    for (const user of ['clerk', 'admin', 'employee']) expect((await decide(user, id)).ok).toBe(false);
    const card = ok(await company.get('hr', '/_keelson/inbox')).items.find((each) => each.id === id);
    expect(card.facts[0].value).toMatch(/^Manager: Markus Brandt → \w+/);
    ok(await decide('hr', id, 'reject'));
    await unchanged();
  });

  it('waits in a bulk change', async () => {
    const body = { action: 'update', ids: [ids.elif], values: { manager: ids.clerk } };
    const outcome = ok(await company.post('clerk', '/api/employees/bulk', body));
    expect(outcome).toMatchObject({ done: 0, failed: [{ code: 'held' }] });
    expect(await waiting()).toHaveLength(1);
    await unchanged();
  });

  it('waits when an agent does it', async () => {
    const { token } = ok(await company.post('clerk', '/_keelson/tokens', { name: 'Agent', kind: 'agent' }));
    const input = { id: ids.elif, version: (await stored('elif')).version, values: { manager: ids.clerk } };
    const response = await request(app.url)
      .post('/_keelson/mcp')
      .auth(token, { type: 'bearer' })
      .accept('application/json, text/event-stream')
      .send({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'save_employees', arguments: input },
      });
    expect(response.text).toContain('Not applied yet: Manager');
    await unchanged();
  });

  it('waits in an import, once however often it is sent, and not at all after a preview', async () => {
    const csv = 'Staff number,Manager\n1001,1008';
    const warnings = [{ code: 'held', message: expect.stringMatching(/^Row 2: Not applied yet: Manager/) }];
    expect(await upsert('admin', 'employees', csv, '/preview')).toMatchObject({ updated: 0, warnings });
    expect(await waiting()).toEqual([]);
    await upsert('admin', 'employees', csv);
    expect(await upsert('admin', 'employees', csv)).toMatchObject({ updated: 0, failed: 0, warnings });
    expect(await waiting()).toHaveLength(1);
    await unchanged();
  });

  it('waits for a new record too, and takes effect once approved', async () => {
    const person = {
      staffNumber: 'N1',
      name: 'New',
      hireDate: '2027-01-01',
      office: await company.office('Berlin'),
    };
    const response = await company.post('clerk', '/api/employees', { ...person, manager: ids.clerk });
    expect(response.body).toMatchObject({ name: 'New', manager: null });
    ok(await decide('hr', held(response)));
    expect(ok(await company.get('hr', `/api/employees/${response.body.id}`)).manager.id).toBe(ids.clerk);
  });

  it('waits when two editors name each other', async () => {
    held(await company.patch('clerk', path('elif'), { manager: ids.admin }));
    await upsert('admin', 'employees', 'Staff number,Manager\n1001,1005');
    expect(await waiting()).toHaveLength(2);
    await unchanged();
  });

  it('is refused at once if it could never be applied', async () => {
    const response = await company.patch('clerk', path('clerk'), { manager: ids.clerk });
    expect(refusal(response)).toBe('422 reporting_cycle');
    expect(await waiting()).toEqual([]);
  });

  it('leaves a clerk free to name anyone who edits nobody', async () => {
    const response = await company.patch('clerk', `/api/employees/${await company.hire()}`, {
      manager: ids.sales,
    });
    expect([response.status, response.body.manager.id]).toEqual([200, ids.sales]);
  });
});

describe('a clerk’s change', () => {
  it.each([
    ['their own approver', 'clerk', () => ({ manager: ids.sales })],
    ['a manager’s work e-mail', 'manager', () => ({ email: 'second-account@example.com' })],
    ['the admin’s end date', 'admin', () => ({ endDate: '2026-12-31' })],
    ['HR’s end date', 'hr', () => ({ endDate: '2026-12-31' })],
  ])('to %s waits', async (_, user, values) => {
    const before = await stored(user);
    held(await company.patch('clerk', path(user), values()));
    expect(await stored(user)).toEqual(before);
  });

  it('waits for a record with their own address, before their sign-in is linked', async () => {
    await app.sql(`INSERT INTO app_user (name, display_name, email, roles)
      VALUES ('temp', 'Temp', 'temp@example.com', '{clerk}')`);
    const person = {
      staffNumber: 'N2',
      name: 'Temp',
      hireDate: '2027-01-01',
      office: await company.office('Berlin'),
    };
    const response = await company.post('temp', '/api/employees', { ...person, email: 'TEMP@example.com' });
    held(response);
    expect(response.body.email).toBeNull();

    const theirs = await company.hire({ email: 'temp@example.com' });
    held(await company.patch('temp', path('elif'), { manager: theirs }));
  });
});

describe('HR’s own terms', () => {
  const policy = async (name: string, daysPerYear: number) =>
    ok(await company.post('hr', '/api/leave-policies', { name, daysPerYear })).id;

  it.each([
    ['hire date', () => ({ hireDate: '1999-01-01' })],
    ['work week', () => ({ workWeek: ['mon'] })],
    ['birth date', () => ({ birthDate: '1960-01-01' })],
    ['policy', async () => ({ policy: await policy('Generous', 200) })],
    ['office', async () => ({ office: await company.office('Istanbul') })],
  ])('wait: %s', async (_, values) => {
    const before = await stored('hr');
    const id = held(await company.patch('hr', path('hr'), await values()));
    expect(refusal(await decide('hr', id))).toBe('403 forbidden');
    expect(await stored('hr')).toEqual(before);
  });

  it('keep a new salary masked while it waits, and the trail names the approver', async () => {
    const salary = { amount: '98765.00', currency: 'EUR' };
    const id = held(await company.patch('hr', path('hr'), { salary }));
    expect((await stored('hr')).salary).not.toEqual(salary);
    const pages = { hr2: ['/_keelson/inbox', `/api/change-requests/${id}`], privacy: ['/_keelson/audit'] };
    for (const [user, paths] of Object.entries(pages))
      for (const each of paths)
        expect(JSON.stringify(ok(await company.get(user, each)))).not.toContain('98765');
    expect((await company.get('admin', `/api/change-requests/${id}`)).status).toBe(404);

    ok(await decide('hr2', id));
    expect((await stored('hr')).salary).toEqual(salary);
    const query = `filter[record][eq]=${ids.hr}&filter[kind][eq]=update`;
    expect(ok(await company.get('privacy', `/_keelson/audit?${query}`)).items[0].user).toBe('hr2');
  });

  it.each([
    ['entitlement-overrides', 'daysPerYear', { firstYear: 2027, reason: 'Deserved' }],
    ['opening-balances', 'days', { asOf: '2027-01-01' }],
  ])('wait when one of the %s is created, edited or deleted', async (resource, days, rest) => {
    const left = () => company.left(ids.hr);
    const approve = async (response) => {
      const before = balance;
      expect(await left()).toBe(before);
      ok(await decide('hr2', held(response)));
      balance = await left();
      expect(balance).not.toBe(before);
    };
    let balance = await left();
    const original = balance;

    await approve(await company.post('hr', `/api/${resource}`, { employee: ids.hr, [days]: 200, ...rest }));
    const [{ id }] = ok(await company.get('hr', `/api/${resource}?filter[employee][eq]=${ids.hr}`)).items;
    await approve(await company.patch('hr', `/api/${resource}/${id}`, { [days]: 100 }));
    await approve(await (await company.as('hr')).delete(`/api/${resource}/${id}`));
    expect(balance).toBe(original);
  });

  it('wait when a policy, office or holiday applies to them alone', async () => {
    const own = await policy('Remote', 30);
    const office = ok(await company.post('hr', '/api/offices', { name: 'Home', policy: own })).id;
    ok(await company.patch('hr', path('hr2'), { office }));
    const holiday = { office, date: '2027-06-07', name: 'Day off' };

    held(await company.patch('hr2', `/api/leave-policies/${own}`, { daysPerYear: 200 }));
    held(await company.patch('hr2', `/api/offices/${office}`, { workWeek: ['mon'] }));
    ok(await decide('hr', held(await company.post('hr2', '/api/holidays', holiday))));
    expect(ok(await company.get('hr', `/api/holidays?filter[office][eq]=${office}`)).items).toHaveLength(1);
    expect(ok(await company.get('hr', `/api/leave-policies/${own}`)).daysPerYear).toBe(30);

    await company.hire({ office: 'Home' });
    expect((await company.patch('hr2', `/api/leave-policies/${own}`, { daysPerYear: 31 })).status).toBe(200);
  });
});

it('holds an edit to a policy that will apply to the editor alone', async () => {
  const policy = ok(await company.post('hr', '/api/leave-policies', { name: 'Planned', daysPerYear: 30 })).id;
  ok(await decide('hr2', held(await company.patch('hr', path('hr'), { policy, effectiveOn: '2027-07-01' }))));
  expect((await stored('hr')).policy_id).toBeNull();
  held(await company.patch('hr', `/api/leave-policies/${policy}`, { daysPerYear: 200 }));
});

describe('a company with one person in HR', () => {
  beforeAll(() => app.sql("UPDATE app_user SET disabled = true WHERE name = 'hr2'"));

  it('imports a file with HR’s own row, which then waits for the admin', async () => {
    const csv = 'Employee,As of,Days\n1003,2027-01-01,41\n1006,2027-01-01,12';
    const result = await upsert('hr', 'opening-balances', csv);
    expect(result).toMatchObject({ created: 1, failed: 0, warnings: [{ code: 'held' }] });
    const [{ id }] = await waiting();
    const { items: cards } = ok(await company.get('admin', '/_keelson/inbox'));
    expect(cards.filter(({ due }) => !due)).toMatchObject([{ id }]);
    ok(await decide('admin', id));
    const { items } = ok(await company.get('hr', `/api/opening-balances?filter[employee][eq]=${ids.hr}`));
    expect(items).toMatchObject([{ days: 41 }]);
  });

  it('lets the admin see a new salary only until they have approved it', async () => {
    const salary = { amount: '54321.00', currency: 'EUR' };
    const id = held(await company.patch('hr', path('hr'), { salary }));
    const reveals = async () => ok(await company.get('admin', `/api/change-requests/${id}`))._can.reveal;
    expect(await reveals()).toContain('salary');
    ok(await decide('admin', id));
    expect(await reveals()).toEqual([]);
    expect((await stored('hr')).salary).toEqual(salary);
  });
});
