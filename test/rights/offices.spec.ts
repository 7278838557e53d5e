import { GrantCommand } from '../../apps/server/src/users/grant.command.js';
import { WarnOfMissingHolidays } from '../../apps/server/src/leave/holidays/holiday-gaps.js';
import { csv, faultsOf, upload } from '../import/uploads.js';
import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp({ env: { KEELSON_MCP: 'write' } });
const company = new Company(app);

/** HR for Istanbul, who also manages one person in Berlin: `report`. */
const LOCAL = 'hr-istanbul';
let [berlin, istanbul, self, insider, outsider, report] = Array<string>(6);
const path = (id: string) => `/api/employees/${id}`;
const get = (url: string) => company.get(LOCAL, url);
const post = (url: string, body?: object) => company.post(LOCAL, url, body);
const patch = (url: string, values: object) => company.patch(LOCAL, url, values);
const ids = async (url: string, user = LOCAL) => ok(await company.get(user, url)).items.map(({ id }) => id);
const userPath = async (name: string) =>
  `/api/users/${(await app.sql('SELECT id FROM app_user WHERE name = $1', [name]))[0].id}`;
const setUser = async (name: string, values: object) =>
  ok(await company.patch('admin', await userPath(name), values));
const reveal = (resource: string, id: string) => post('/_keelson/reveal', { resource, id, field: 'salary' });
const salary = { amount: '4321.00', currency: 'EUR' };

beforeAll(async () => {
  company.goTo('2027-01-11');
  [berlin, istanbul] = [await company.office('Berlin'), await company.office('Istanbul')];
  self = await app.employeeId(1052);
  insider = await company.hire({ office: 'Istanbul', salary });
  outsider = await company.hire({ salary });
  report = await company.hire({ manager: self, salary });
});

describe('HR for one office', () => {
  it('lists, counts, finds and exports its people, and their own reports', async () => {
    const expected = await app.sql('SELECT id FROM employee WHERE office_id = $1 OR id = $2', [
      istanbul,
      report,
    ]);
    expect((await ids('/api/employees?limit=500')).sort()).toEqual(expected.map(({ id }) => id).sort());
    expect(ok(await get('/api/employees?total=true&limit=1')).total).toBe(expected.length);
    expect((await ids('/api/employees/options/manager?q=Test+Person')).sort()).toEqual(
      [insider, report].sort(),
    );
    const file = (await get('/api/employees/export?format=csv')).text;
    expect([file.includes('Test Person 1'), file.includes('Test Person 2')]).toEqual([true, false]);
    for (const part of ['', '/terms', '/history', '/leave-balance', '/leave-entries']) {
      const statuses = [(await get(path(insider) + part)).status, (await get(path(outsider) + part)).status];
      expect([part, ...statuses]).toEqual([part, 200, 404]);
    }
  });

  it('reveals only there, also in the terms and with a token', async () => {
    const termOf = async (id: string) => {
      ok(await company.patch('hr', path(id), { jobTitle: 'Analyst', effectiveOn: '2027-01-05' }));
      return (await ids(`${path(id)}/terms`, 'hr'))[0];
    };
    const statuses = [];
    for (const id of [insider, report, outsider])
      statuses.push(
        (await reveal('employees', id)).status,
        (await reveal('employment-terms', await termOf(id))).status,
      );
    expect(statuses).toEqual([200, 200, 403, 403, 404, 404]);

    const token = await app.bearer(LOCAL);
    for (const part of ['', '/terms']) {
      expect((await token.get(path(insider) + part)).text).toContain('4321');
      expect((await token.get(path(report) + part).expect(200)).text).not.toContain(salary.amount);
    }
  });

  it('has only a manager’s rights over a report in another office', async () => {
    ok(await company.patch('hr', path(report), { jobTitle: 'Planned Title', effectiveOn: '2027-06-01' }));
    const hr = await company.as('hr');
    const file = ok(
      await hr.post(`${path(report)}/files/documents`).attach('file', Buffer.from('%PDF-'), 'warning.pdf'),
    );
    for (const part of ['', '?on=2027-07-01', '/terms', '/history'])
      expect(ok(await get(path(report) + part)) && (await get(path(report) + part)).text).not.toMatch(
        /Planned Title|warning\.pdf/,
      );

    const local = await company.as(LOCAL);
    const year = { employee: report, daysPerYear: 40, firstYear: 2027, reason: 'A favour' };
    expect([
      refusal(await patch(path(report), { jobTitle: 'Chief' })),
      refusal(await local.delete(path(report))),
      refusal(await get(`${path(report)}/files/documents/${file.id}`)),
      refusal(await post(`${path(report)}/leave-adjustments`, { days: 5, reason: 'A favour' })),
      refusal(await post('/api/entitlement-overrides', year)),
      refusal(await company.draft(report, '2027-03-01', '2027-03-01', {}, LOCAL)),
      refusal(
        await post('/api/leave-requests/quote', {
          employee: report,
          type: 'annual',
          startDate: '2027-03-01',
          endDate: '2027-03-01',
        }),
      ),
      refusal(await post('/api/leave/kept-days', { employee: report, year: 2026, lastDay: '2027-10-01' })),
    ]).toEqual([
      ...['403 not_editable', '403 not_deletable', '404 not_found', '403 outside_offices'],
      ...['422 outside_offices', '422 outside_offices', '403 forbidden', '404 not_found'],
    ]);
  });

  it('proposes a raise for that report, which waits for their office’s HR', async () => {
    const proposal = {
      employee: report,
      values: { salary: { ...salary, amount: '5000.00' } },
      effectiveOn: '2027-03-01',
    };
    const { id } = ok(await post('/api/change-requests', proposal));
    ok(await post(`/api/change-requests/${id}/transitions/submit`));
    expect(
      (await post('/api/change-requests', { employee: report, values: { department: 'Mine' } })).status,
    ).toBe(403);
    expect((await post('/api/change-requests', { ...proposal, employee: outsider })).status).toBe(404);
    ok(await company.post('hr', `/api/change-requests/${id}/transitions/approve`));
  });

  it('neither hires in another office nor moves anyone there, nor changes their days there', async () => {
    const newcomer = { staffNumber: 'L1', name: 'Local Hire', hireDate: '2027-01-01' };
    expect(refusal(await post('/api/employees', { ...newcomer, office: berlin }))).toBe(
      '422 outside_offices',
    );
    const { id } = ok(await post('/api/employees', { ...newcomer, office: istanbul }));
    for (const effectiveOn of [undefined, '2027-01-05', '2027-09-01'])
      expect(refusal(await patch(path(id), { office: berlin, effectiveOn }))).toBe('422 outside_offices');

    ok(await company.patch('hr', path(id), { office: berlin, effectiveOn: '2027-09-01' }));
    ok(await patch(path(id), { jobTitle: 'Planner', effectiveOn: '2027-08-01' }));
    expect(refusal(await patch(path(id), { office: istanbul, effectiveOn: '2027-09-01' }))).toBe(
      '422 elsewhere_then',
    );
    const [, title, move] = await ids(`${path(id)}/terms`);
    const local = await company.as(LOCAL);
    expect(refusal(await local.delete(`/api/employment-terms/${move}`))).toBe('403 outside_offices');
    ok(await local.delete(`/api/employment-terms/${title}`));
  });

  it('changes nobody else in bulk, by a file or by an undo', async () => {
    const local = await company.as(LOCAL);
    const mover = await company.hire({ office: 'Istanbul', department: 'Before' });
    const bulk = { action: 'update', values: { department: 'After' } };
    await post('/api/employees/bulk', { ...bulk, ids: [report, outsider] });
    const { importId } = ok(await post('/api/employees/bulk', { ...bulk, ids: [mover] }));
    ok(await company.patch('hr', path(mover), { office: berlin, name: 'Renamed Elsewhere' }));
    const undone = await post(`/_keelson/imports/${importId}/undo`);
    expect([undone.body.undone, undone.text.includes('Renamed')]).toEqual([0, false]);

    const rows = ['T2,Taken Over,Istanbul', 'T3,Taken Over,Berlin', 'L2,Taken Over,Berlin'];
    const file = csv('staffNumber,name,office,hireDate', ...rows.map((row) => `${row},2027-01-01`));
    const result = await upload(local, 'employees', file, { mode: 'upsert' });
    expect(faultsOf(result.body).map((fault) => fault.split(' ').at(-1))).toEqual([
      'taken',
      'not_editable_by_you',
      'outside_offices',
    ]);
    expect(result.text).not.toContain('Test Person 2');
    const leave = csv(
      'employee,type,startDate,endDate',
      ...['T2', 'T3'].map((number) => `${number},annual,2027-04-01,2027-04-01`),
    );
    expect(faultsOf((await upload(local, 'leave-requests', leave)).body)).toEqual([
      '2 employee missing_record',
      '3 employee outside_offices',
    ]);

    const changed = `SELECT id FROM employee WHERE department = 'After' OR name = 'Taken Over'`;
    expect(await app.sql(changed)).toEqual([{ id: mover }]);
  });

  it('keeps the cases, overrides, balances and duplicates of its people only', async () => {
    ok(await post('/_keelson/reason', { screen: 'cases', reason: 'Handling a grievance' }));
    expect(ok(await get('/api/cases')).items.map(({ title }) => title)).toEqual([
      'Grievance about shift planning',
    ]);
    expect(refusal(await post('/api/cases', { employee: report, title: 'Late' }))).toBe(
      '422 outside_offices',
    );

    for (const employee of [insider, outsider]) {
      ok(
        await company.post('hr', '/api/entitlement-overrides', {
          employee,
          daysPerYear: 33,
          firstYear: 2027,
          reason: 'Agreed',
        }),
      );
      await company.take(employee, '2027-02-01', '2027-02-01');
    }
    const pages = [
      '/api/entitlement-overrides',
      '/api/leave/balances?on=2027-12-31&q=Test',
      '/api/leave/absences?month=2027-02',
      '/api/leave-requests?filter[startDate][eq]=2027-02-01',
    ];
    for (const page of pages) {
      const { text } = await get(page);
      expect([page, text.includes(insider), text.includes(outsider)]).toEqual([page, true, false]);
    }
    const { people } = ok(await get('/api/leave/calendar?month=2027-02&q=Test'));
    const typeOf = (id: string) => people.find((person) => person.id === id).days[0].morning.type;
    expect([typeOf(insider), typeOf(outsider)]).toEqual(['annual', null]);

    await app.sql(`UPDATE employee SET email = 'twice@example.com' WHERE id = ANY($1)`, [
      [insider, outsider],
    ]);
    expect(ok(await company.get('hr', '/api/employee-duplicates')).items).toHaveLength(1);
    expect(ok(await get('/api/employee-duplicates')).items).toEqual([]);
  });

  it('changes only the set-up that applies to nobody elsewhere', async () => {
    const holiday = { date: '2027-11-11', name: 'Founders’ day' };
    const theirs = ok(await company.post('hr', '/api/holidays', { ...holiday, office: berlin })).id;
    const own = ok(await post('/api/holidays', { ...holiday, office: istanbul })).id;
    const policyOf = async (office: string) =>
      `/api/leave-policies/${ok(await get(`/api/offices/${office}`)).policy.id}`;
    expect([
      refusal(await post('/api/holidays', { ...holiday, date: '2027-11-12', office: berlin })),
      refusal(await patch(`/api/holidays/${own}`, { office: berlin, date: '2027-11-12' })),
      refusal(await (await company.as(LOCAL)).delete(`/api/holidays/${theirs}`)),
      refusal(await patch(`/api/offices/${berlin}`, { workWeek: ['mon'] })),
      refusal(await patch(await policyOf(berlin), { daysPerYear: 40 })),
      refusal(await post(`${await policyOf(berlin)}/apply`)),
      refusal(await patch('/api/leave-types/annual', { name: 'Mine' })),
      refusal(await post('/api/offices', { name: 'Ankara' })),
    ]).toEqual([
      ...['422 outside_offices', '422 outside_offices', '403 not_deletable', '403 not_editable'],
      ...['403 not_editable', '403 outside_offices', '403 forbidden', '403 forbidden'],
    ]);
    ok(await patch(await policyOf(istanbul), { name: 'Türkiye' }));

    const file = csv('office,date,name', 'Berlin,2027-11-15,Imported', 'Istanbul,2027-11-15,Imported');
    const { importId } = ok(await upload(await company.as('hr'), 'holidays', file));
    expect(ok(await post(`/_keelson/imports/${importId}/undo`)).undone).toBe(1);
    expect(await app.sql(`SELECT office_id FROM holiday WHERE name = 'Imported'`)).toEqual([
      { office_id: berlin },
    ]);
  });

  it('is not shown what a holiday does to someone who has since moved away', async () => {
    const hire = () => company.hire({ office: 'Istanbul', hireDate: '2020-01-01' });
    const [stayer, mover] = [await hire(), await hire()];
    for (const id of [stayer, mover]) await company.take(id, '2027-01-06', '2027-01-07');
    ok(await company.patch('hr', path(mover), { office: berlin, effectiveOn: '2027-01-10' }));
    const proposal = { resource: 'holidays', values: { office: istanbul, date: '2027-01-06', name: 'Snow' } };
    expect((await company.post('hr', '/api/leave/impact', proposal)).text).toContain(mover);
    const { text } = await post('/api/leave/impact', proposal);
    expect([text.includes(stayer), text.includes(mover)]).toEqual([true, false]);
  });
});

describe('payroll and reports', () => {
  it('hand over the user’s offices only, and count nobody else', async () => {
    const { items } = ok(await get('/api/payroll/offices'));
    expect(items.map(({ id }) => id)).toEqual([istanbul]);
    const [{ month }] = items;
    const statuses = [];
    for (const office of [berlin, istanbul])
      statuses.push(
        (await get(`/api/payroll/handover?office=${office}&month=${month}`)).status,
        (await post('/api/payroll/handover/close', { office, month })).status,
        (await get(`/api/payroll/handover/file?office=${office}&month=${month}&format=csv`)).status,
      );
    expect(statuses).toEqual([404, 404, 404, 200, 204, 200]);

    expect(await ids(`/api/reports/headcount/records?office=${berlin}`)).toEqual([report]);
  });
});

describe('planning', () => {
  it('closes, blocks and sets tasks for the user’s offices only', async () => {
    const days = { name: 'Inventory', startDate: '2027-10-04', endDate: '2027-10-04' };
    const closure = { ...days, office: berlin, type: 'annual' };
    const shutdown = `/api/shutdowns/${ok(await company.post('hr', '/api/shutdowns', closure)).id}`;
    const everywhere = `/api/blocked-periods/${ok(await company.post('hr', '/api/blocked-periods', days)).id}`;
    const task = { employee: report, kind: 'joiner', title: 'Order a chair', dueDate: '2027-01-12' };
    const theirs = `/api/checklist-tasks/${ok(await company.post('hr', '/api/checklist-tasks', task)).id}`;

    // Only the person from Istanbul who will have moved to Berlin by then.
    expect(ok(await get(`${shutdown}/bookings`))).toEqual({
      people: 1,
      days: 1,
      belowZero: [],
      leavesOutCaller: false,
      waiting: [],
    });
    expect([
      refusal(
        await post('/api/shutdowns/preview', { ...closure, startDate: '2027-10-11', endDate: '2027-10-11' }),
      ),
      refusal(await post(`${shutdown}/bookings`)),
      refusal(await post(`${shutdown}/actions/take-back`)),
      refusal(await post('/api/blocked-periods', days)),
      refusal(await patch(everywhere, { office: istanbul })),
      refusal(await post('/api/team-minimums', { name: 'Desk', people: 2, office: berlin })),
      refusal(await post('/api/checklist-tasks', task)),
      refusal(await get(theirs)),
      refusal(await post(`${theirs}/transitions/complete`)),
    ]).toEqual([
      ...['422 outside_offices', '403 not_editable', '409 action_unavailable', '422 required'],
      ...['403 not_editable', '422 outside_offices', '422 outside_offices', '404 not_found', '404 not_found'],
    ]);
    expect(ok(await post('/api/shutdowns/preview', { ...closure, office: istanbul })).people).toBeGreaterThan(
      20,
    );
  });
});

describe('approvals', () => {
  const localAddress = 'pinar.ates@example.com';
  const waiting = (user = LOCAL) => ids('/_keelson/inbox?limit=100', user);

  it('reach HR, by inbox and by mail, only from their offices', async () => {
    for (const [employee, isTheirs] of [
      [insider, true],
      [outsider, false],
    ] as const) {
      let id = '';
      const mail = await company.mailOf(
        async () => (id = await company.submit(employee, '2027-05-03', '2027-05-03')),
      );
      expect(mail.some(({ recipient }) => recipient === localAddress)).toBe(isTheirs);
      expect((await waiting()).includes(id)).toBe(isTheirs);
      expect((await company.move(LOCAL, id, 'approve')).status).toBe(isTheirs ? 200 : 404);
    }
    const mail = await company.mailOf(async () => {
      await app.sql(`DELETE FROM holiday WHERE office_id = $1 AND date >= '2027-01-01'`, [berlin]);
      await company.run(WarnOfMissingHolidays);
    });
    expect(mail.length).toBeGreaterThan(0);
    expect(
      mail.filter(({ recipient, body }) => recipient === localAddress && body.includes('Berlin')),
    ).toEqual([]);
  });

  it('leave HR’s step for a report in another office to that office’s HR', async () => {
    const id = await company.submit(report, '2027-08-02', '2027-08-03', { type: 'unpaid' });
    expect(ok(await company.move(LOCAL, id, 'approve')).state).toBe('submitted');
    expect(await waiting()).not.toContain(id);
    expect(ok(await company.move('hr2', id, 'approve')).state).toBe('approved');
  });

  it('do not wait for an HR step that only another office’s HR could give', async () => {
    await app.sql(`UPDATE app_user SET disabled = true WHERE name = 'hr2'`);
    const id = await company.submit(await app.employeeId(1001), '2027-08-09', '2027-08-10', {
      type: 'unpaid',
    });
    const { _held } = ok(await company.patch('hr', path(await app.employeeId(1003)), { salary }));
    await app.sql(`UPDATE app_user SET disabled = false WHERE name = 'hr2'`);
    expect(await waiting('admin')).toContain(_held.id);
    expect(await waiting()).not.toContain(_held.id);
    expect((await reveal('change-requests', _held.id)).status).toBe(404);
    await app.sql(`UPDATE app_user SET disabled = true WHERE name = 'hr2'`);
    expect(ok(await company.move('manager', id, 'approve')).state).toBe('approved');
    await app.sql(`UPDATE app_user SET disabled = false WHERE name = 'hr2'`);
  });

  it('of a change are for HR who act for the person, and for where they would move', async () => {
    const colleague = path(await app.employeeId(1004));
    const move = ok(await company.patch('hr2', colleague, { office: berlin, effectiveOn: '2027-10-01' }))
      ._held.id;
    const manager = ok(await company.patch('hr2', colleague, { manager: await app.employeeId(1010) }))._held
      .id;
    const decide = (id: string) => post(`/api/change-requests/${id}/transitions/approve`);
    expect([(await decide(move)).status, (await decide(manager)).status]).toEqual([404, 200]);
  });

  it('are needed for a work address, which could bring in a colleague’s mail or sign-in', async () => {
    const saved = ok(await patch(path(await app.employeeId(1004)), { email: 'mine@example.com' }));
    expect([saved.email, saved._held.resource]).toEqual(['sule.demir@example.com', 'change-requests']);
  });

  it('are handed over only where nothing from another office would follow', async () => {
    const days = { startDate: '2027-01-11', endDate: '2027-01-12' };
    const lead = await company.hire({ office: 'Istanbul' });
    await company.enrol('lead', lead);
    const handOver = (by: string, user: string) =>
      company.post(by, '/_keelson/delegations', { user, delegate: 'sales', ...days });
    // A manager in Berlin, HR for every office, and a manager with people in Berlin.
    for (const user of ['manager', 'hr2', 'sales-lead'])
      expect(refusal(await handOver(LOCAL, user))).toBe('422 delegation_not_managed');
    const own = ok(await handOver(LOCAL, 'lead')).id;
    const other = ok(await handOver('hr', 'manager')).id;
    expect(await ids('/_keelson/delegations')).toEqual([own]);
    const local = await company.as(LOCAL);
    await local.delete(`/_keelson/delegations/${other}`).expect(404);
    await local.delete(`/_keelson/delegations/${own}`).expect(204);

    ok(await post('/_keelson/delegations', { delegate: 'finance', ...days }));
    const inside = await company.submit(insider, '2027-05-10', '2027-05-10');
    const outside = await company.submit(outsider, '2027-05-10', '2027-05-10');
    expect((await waiting('finance')).filter((id) => [inside, outside].includes(id))).toEqual([inside]);
  });
});

describe('a limited delegate', () => {
  it('gets HR’s approvals only from their offices, and a manager’s from anywhere', async () => {
    const days = { delegate: 'clerk', startDate: '2027-01-11', endDate: '2027-01-11' };
    await setUser('clerk', { offices: [istanbul] });
    for (const user of ['hr2', 'manager']) ok(await company.post(user, '/_keelson/delegations', days));
    const requests = [];
    for (const id of [insider, outsider, await app.employeeId(1001)])
      requests.push(await company.submit(id, '2027-05-12', '2027-05-12'));
    const statuses = [];
    for (const id of requests) statuses.push((await company.move('clerk', id, 'approve')).status);
    expect(statuses).toEqual([200, 404, 200]);
  });
});

describe('the limit', () => {
  it('is a list of ids that another admin sets, and holds at once for a token and an agent', async () => {
    const token = await app.bearer('clerk');
    const { token: secret } = ok(
      await company.post('clerk', '/_keelson/tokens', { name: 'agent', kind: 'agent' }),
    );
    const askAgent = async () => {
      const params = { name: 'list_employees', arguments: { q: 'Test Person' } };
      const response = await fetch(`${app.url}/_keelson/mcp`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${secret}`,
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
        },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
      });
      const text = await response.text();
      return [text.includes(insider), text.includes(outsider)];
    };
    expect((await setUser('clerk', { offices: [istanbul, istanbul] })).offices).toEqual([istanbul]);
    await token.get(path(outsider)).expect(404);
    expect(await askAgent()).toEqual([true, false]);
    await setUser('clerk', { offices: [] });
    await token.get(path(outsider)).expect(200);
    expect(await askAgent()).toEqual([true, true]);

    const refusals = [];
    for (const offices of [[insider], ['Istanbul'], istanbul, null])
      refusals.push(refusal(await company.patch('admin', await userPath('clerk'), { offices })));
    refusals.push(refusal(await company.patch('admin', await userPath('admin'), { offices: [berlin] })));
    expect(refusals).toEqual([
      '422 missing_record',
      '422 missing_record',
      '422 not_list',
      '422 required',
      '422 own_rights',
    ]);
  });

  it('leaves someone who works outside it what any employee may do with their own record', async () => {
    await setUser('clerk', { offices: [istanbul] });
    const own = path(await app.employeeId(1005));
    expect(ok(await company.patch('clerk', own, { phone: '+49 30 1' })).phone).toBe('+49 30 1');
    expect(ok(await company.patch('clerk', own, { name: 'Clemens Neu' }))._held.resource).toBe(
      'change-requests',
    );
    expect([
      refusal(await company.patch('clerk', own, { jobTitle: 'Chief' })),
      refusal(await company.patch('clerk', own, { office: istanbul })),
      refusal(await company.post('clerk', '/api/change-requests', { values: { salary } })),
    ]).toEqual(['403 not_changeable', '403 not_changeable', '403 not_proposable']);
  });

  it('stays when its only office is deleted', async () => {
    const { id } = ok(await company.post('hr', '/api/offices', { name: 'Zagreb' }));
    await setUser('clerk', { offices: [id] });
    ok(await (await company.as('hr')).delete(`/api/offices/${id}`));
    expect(await ids('/api/employees', 'clerk')).toEqual([await app.employeeId(1005)]);
    await setUser('clerk', { offices: [id, berlin] });
  });

  it('leaves an admin or privacy officer only their people’s records and trail, until it is lifted', async () => {
    await setUser(LOCAL, { roles: ['hr', 'admin', 'privacy'] });
    const closed = [
      '/api/users',
      '/_keelson/scripts',
      '/_keelson/custom-fields',
      '/_keelson/mail/undelivered',
      `/_keelson/privacy/employees/${outsider}/export`,
    ];
    for (const page of closed) expect([page, (await get(page)).status]).toEqual([page, 403]);
    const trailOf = (id: string) => ids(`/_keelson/audit?filter[model]=Employee&filter[record]=${id}`);
    expect((await trailOf(insider)).length).toBeGreaterThan(0);
    expect(await trailOf(outsider)).toEqual([]);

    const grant = async (flags: Record<string, boolean>) => {
      const lines: string[] = [];
      await app.nest
        .get(GrantCommand)
        .run({ args: [LOCAL, 'admin'], flags, print: (line) => lines.push(line), boot: async () => {} });
      return [lines.join().includes('--all-offices'), (await get('/api/users')).status];
    };
    expect([await grant({}), await grant({ 'all-offices': true })]).toEqual([
      [true, 403],
      [false, 200],
    ]);
  });
});
