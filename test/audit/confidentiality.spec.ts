import { Resources, sql } from 'keelson/core';
import { checkTrail, headersFor } from 'keelson/testing';
import { Employee } from '../../apps/server/src/people/employee.entity.js';
import { textOf } from '../../libs/testing/src/leaks/file-text.js';
import { useApp } from '../support/app.js';

const app = useApp();

let hr, admin, privacy, employee, elif: string, officer: string;

const trail = async (client, query = '') => (await client.get(`/_keelson/audit?${query}`).expect(200)).body;
const giveReason = (client, reason: string) =>
  client.post('/_keelson/reason').send({ screen: 'cases', reason }).expect(200);
const openCase = async (about: string, title: string) =>
  (await hr.post('/api/cases').send({ employee: about, title }).expect(201)).body.id;
const lastEntry = async () => Number((await app.sql('SELECT max(id) FROM keelson_audit_entries'))[0].max);

/** What a reader is shown of the entries that the work leaves, oldest first. */
async function shownOf(client, work: () => unknown) {
  const last = await lastEntry();
  await work();
  return (await trail(client, `labels=true&sort=at&cursor=${last}`)).items;
}

async function takeLeave(type: string, day: string, note: string) {
  const request = { type, startDate: day, endDate: day, note };
  const { id } = (await employee.post('/api/leave-requests').send(request).expect(201)).body;
  await employee.post(`/api/leave-requests/${id}/transitions/submit`).send({ comment: note }).expect(200);
  return id;
}

beforeAll(async () => {
  [hr, admin] = [await app.as('hr'), await app.as('admin')];
  [privacy, employee] = [await app.as('privacy'), await app.as('employee')];
  [elif, officer] = [await app.employeeId(1001), await app.employeeId(1009)];
  await giveReason(hr, 'Grievance hearing');
});

describe('a case', () => {
  it('shows an admin who opened one and when, and not whom it is about', async () => {
    let id = '';
    const items = await shownOf(admin, async () => {
      id = await openCase(elif, 'Zebra');
      await hr.get(`/api/cases/${id}`).expect(200);
      await hr.get('/api/cases/export?format=csv').expect(200);
      await hr.delete(`/api/cases/${id}`).expect(204);
    });
    expect(items.map(({ user, kind, model, withheld }) => [user, kind, model, withheld])).toEqual(
      ['create', 'read', 'export', 'delete'].map((kind) => ['hr', kind, 'Case', true]),
    );
    const single = await Promise.all(items.map((entry) => admin.get(`/_keelson/audit/entries/${entry.id}`)));
    const file = await admin.get('/_keelson/audit/export?filter[screen]=cases').expect(200);
    expect(JSON.stringify([items, single.map(({ body }) => body), file.text])).not.toMatch(
      new RegExp(`Zebra|Elif|Grievance|${elif}|${id}`),
    );
    for (const query of [`filter[record]=${id}`, `q=${id}`, 'q=Elif&filter[screen]=cases', 'q=grievance'])
      expect(await trail(admin, `${query}&total=true`)).toMatchObject({ items: [], total: 0 });
  });

  it('does not show up beside a call that names its subject', async () => {
    await openCase(elif, 'Desk');
    const items = await shownOf(admin, () =>
      privacy.get(`/_keelson/privacy/employees/${elif}/export`).expect(200),
    );
    expect(items).toMatchObject([{ kind: 'reveal', record: elif }]);
  });

  it('is kept from its subject, with the reason typed for it, though they hold audit.read_values', async () => {
    await giveReason(privacy, 'Routine check');
    await giveReason(hr, 'Parking dispute');
    const other = await openCase(elif, 'Parking');
    await giveReason(hr, 'Complaint against the officer');
    const items = await shownOf(privacy, async () => {
      await openCase(officer, 'Conduct');
      await hr.get(`/api/cases/${other}`).expect(200);
    });
    expect(items).toMatchObject([{ kind: 'read', labels: { record: 'Parking' } }]);
    const report = await privacy.get(`/_keelson/privacy/employees/${elif}/access`).expect(200);
    const own = await privacy.get(`/_keelson/privacy/employees/${officer}/access`).expect(200);
    expect(JSON.stringify(items) + report.text + own.text).not.toContain('Complaint');
    expect(report.text).toContain('Parking dispute');
    expect(own.text).not.toContain('"hr"');
    expect((await trail(privacy, 'q=complaint')).items).toEqual([]);
  });

  it('shows no reason in "Who saw my data"', async () => {
    await giveReason(hr, "A colleague's complaint");
    await hr.get(`/api/cases/${await openCase(elif, 'Witness')}`).expect(200);
    const { body } = await employee.get(`/_keelson/privacy/employees/${elif}/access`).expect(200);
    expect(body.items[0].screen).toBe('cases');
    expect(body.items.filter(({ reason }) => reason)).toEqual([]);
  });
});

describe('leave', () => {
  it.each([
    ['admin', '2027-06-07', '2027-06-09'],
    ['privacy', '2027-06-14', '2027-06-16'],
  ])('looks the same to %s for sickness as for a holiday', async (user, first, second) => {
    const client = await app.as(user);
    const shape = async (type: string, day: string) => {
      const start = await lastEntry();
      const items = await shownOf(client, () => takeLeave(type, day, `${type} note`));
      // A gap in the ids would give away the number of steps.
      const entries = items.map((entry) => ({ ...entry, id: entry.id - start, at: 0, requestId: 0 }));
      return { entries, idsUsed: (await lastEntry()) - start };
    };
    const sickness = await shape('sick', first);
    expect(sickness.entries).toMatchObject([
      { user: 'employee', kind: 'create', model: 'LeaveRequest', record: null },
      { user: 'employee', kind: 'transition', model: 'LeaveRequest', record: null },
    ]);
    expect(await shape('annual', second)).toEqual(sickness);
  });

  it('matches no filter on what it does not show, and is counted as it is listed', async () => {
    const id = await takeLeave('sick', '2027-06-21', 'Migraine');
    for (const client of [admin, privacy]) {
      for (const query of ['filter[action]=report', 'filter[action][contains]=repo', `filter[record]=${id}`])
        expect(await trail(client, `${query}&filter[user]=employee&total=true`)).toMatchObject({ total: 0 });
      const all = await trail(client, 'filter[user]=employee&total=true&limit=500');
      const others = await trail(client, 'filter[user]=employee&filter[action][ne]=report&total=true');
      expect([all.items.length, others.total]).toEqual([all.total, all.total]);
      expect((await client.get('/_keelson/audit/export?filter[user]=employee')).text).not.toMatch(
        /Migraine|sick|report/,
      );
    }
    const [step] = await app.sql(
      `SELECT id FROM keelson_audit_entries WHERE record = $1 AND action = 'report'`,
      [id],
    );
    await admin.get(`/_keelson/audit/entries/${step.id}`).expect(404);
    expect((await employee.get(`/api/leave-requests/${id}/history`)).text).toMatch(/"report".*Migraine/);
  });

  it("keeps the reason for an adjustment out of the trail and the employee's history", async () => {
    const adjustment = { days: 5, reason: 'Severe disability' };
    await hr.post(`/api/employees/${elif}/leave-adjustments`).send(adjustment).expect(201);
    for (const client of [admin, privacy]) {
      expect((await trail(client, 'q=disability&labels=true')).items).toEqual([]);
      const { items } = await trail(client, 'filter[action]=adjust_leave&filter[user]=hr');
      expect([items[0].record, items[0].reason]).toEqual([elif, undefined]);
    }
    const history = await (await app.as('clerk')).get(`/api/employees/${elif}/history`).expect(200);
    expect(history.text).not.toContain('disability');
  });

  it('says how many requests were exported, and not by which filters or whose', async () => {
    const filters = `filter[employee]=${elif}&filter[type]=sick`;
    for (const client of [admin, privacy]) {
      const items = await shownOf(client, () =>
        hr.get(`/api/leave-requests/export?format=csv&${filters}`).expect(200),
      );
      expect(items).toMatchObject([{ kind: 'export', export: { rows: 4, filters: [] } }]);
      expect(JSON.stringify(items)).not.toMatch(new RegExp(`Elif|${elif}`));
    }
  });
});

it('applies `visible` to a holder of audit.read_values', async () => {
  const { declaration } = app.nest.get(Resources).of(Employee);
  await app.sql(`UPDATE employee SET job_title = 'Spy', department = 'Abroad' WHERE id = $1`, [elif]);
  const { visible } = declaration;
  declaration.visible = { jobTitle: { when: (row) => sql`${row.id} <> ${elif}` } };
  const { items } = await trail(privacy, `filter[record]=${elif}&filter[kind]=update`);
  declaration.visible = visible;
  expect(items[0].changes).toMatchObject([{ field: 'department', new: 'Abroad' }]);
});

describe('names', () => {
  it('finds and shows a user by their displayed name, after they have left too', async () => {
    await (await app.as('sales')).get('/api/contacts').expect(200);
    const [{ name }] = await app.sql(
      `WITH gone AS (UPDATE app_user SET disabled = true WHERE name = 'sales' RETURNING employee_id)
       SELECT name FROM employee, gone WHERE id = employee_id`,
    );
    const { items } = await trail(
      admin,
      `q=${encodeURIComponent(name.toUpperCase())}&filter[user]=sales&labels=true`,
    );
    expect(items[0]).toMatchObject({ kind: 'read', labels: { user: name } });
  });

  it('names whom a delegate acted for', async () => {
    await app.sql(
      `INSERT INTO keelson_audit_entries (user_name, kind, model, record, transition) VALUES ('hr', 'transition', 'Employee', $1, $2)`,
      [elif, { name: 'approve', onBehalfOf: 'manager' }],
    );
    const { body } = await hr.get(`/api/employees/${elif}/history`).expect(200);
    expect(body.items[0].labels).toMatchObject({ user: 'Hannah Richter', onBehalfOf: 'Markus Brandt' });
  });

  it('finds the views of a named person', async () => {
    await (await app.as('clerk')).get(`/api/employees/${elif}`).expect(200);
    const { items } = await trail(admin, 'q=Elif&filter[kind]=read&filter[user]=clerk&labels=true');
    expect(items[0].labels.record).toBe('Elif Yılmaz');
  });

  it('names records in the export, whose PDF has a glyph for each character of a change', async () => {
    await app.sql(`UPDATE employee SET job_title = 'Pilot' WHERE id = $1`, [elif]);
    const path = `/_keelson/audit/export?filter[record]=${elif}&filter[kind]=update`;
    expect((await admin.get(path)).text).toContain(`${elif},Elif Yılmaz,`);
    const pdf = await admin.get(`${path}&format=pdf`).responseType('blob').expect(200);
    expect(await textOf(pdf.body)).toMatch(/Spy ?-> ?Pilot/);
  });
});

// It overwrites names and notes, so it comes last.
it('passes the trail check', async () => {
  const user = (name: string) => ({ name, signIn: () => headersFor(app.nest, name) });
  const users = [user('admin'), { ...user('privacy'), readsValues: true }];
  expect((await checkTrail(app.nest, { users })).probes).toBeGreaterThan(20);
}, 120_000);
