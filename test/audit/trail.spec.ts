import { Resources } from 'keelson/core';
import { Employee } from '../../apps/server/src/people/employee.entity.js';
import { useApp } from '../support/app.js';

const app = useApp();

let hr, admin, privacy, elif: string, secretCase: string;

const trail = async (client, query = '') => (await client.get(`/_keelson/audit?${query}`).expect(200)).body;
const history = async (client, path: string) =>
  (await client.get(`/api/${path}/history`).expect(200)).body.items;

async function save(id: string, values: object) {
  const { body } = await hr.get(`/api/employees/${id}`);
  return hr.patch(`/api/employees/${id}`).send({ version: body.version, ...values });
}

beforeAll(async () => {
  [hr, admin, privacy] = [await app.as('hr'), await app.as('admin'), await app.as('privacy')];
  elif = await app.employeeId(1001);
  await save(elif, { jobTitle: 'Staff Engineer', iban: 'DE89370400440532013000' });
  await hr.post('/_keelson/reason').send({ screen: 'cases', reason: 'Grievance hearing' });
  secretCase = (await hr.post('/api/cases').send({ employee: elif, title: 'Zebra' }).expect(201)).body.id;
});

describe('the trail', () => {
  it('shows a save in the shape of the contract, with masks', async () => {
    const { items } = await trail(admin, `filter[record][eq]=${elif}&filter[user]=hr&filter[kind]=update`);
    expect(items.at(-1)).toEqual({
      id: expect.any(String),
      at: expect.stringMatching(/Z$/),
      requestId: expect.any(String),
      kind: 'update',
      operation: 'update',
      screen: 'employees',
      action: 'update',
      ok: true,
      user: 'hr',
      model: 'Employee',
      record: elif,
      changes: [
        { field: 'jobTitle', old: 'Software Engineer', new: 'Staff Engineer' },
        { field: 'iban', old: expect.stringMatching(/^•••• \d{4}$/), new: '•••• 3000' },
      ],
    });
  });

  it('logs a save that is invalid, stale or refused against its record', async () => {
    await save(elif, { hireDate: 'soon' });
    await save(elif, { version: 999, jobTitle: 'Boss' });
    await (await app.as('manager')).patch(`/api/employees/${elif}`).send({ version: 1 });
    const { items } = await trail(admin, `filter[record]=${elif}&filter[ok]=false`);
    expect(items.map(({ user, problem, changes }) => [user, problem, changes])).toEqual([
      ['manager', 'forbidden', []],
      ['hr', 'version_conflict', []],
      ['hr', 'invalid', []],
    ]);
  });

  it('says whose record was opened, though its page named their manager too', async () => {
    await (await app.as('clerk')).get(`/api/employees/${elif}`).expect(200);
    const [{ reads, labels }] = (await trail(admin, 'filter[user]=clerk&limit=1&labels=true')).items;
    expect([reads.length, labels.record]).toEqual([2, 'Elif Yılmaz']);
  });

  it('is closed to those without the permission', async () => {
    for (const path of ['', '/export', '/entries/1', '/anchor'])
      await hr.get(`/_keelson/audit${path}`).expect(403);
  });

  it('pages through a filter without a gap or a repeat', async () => {
    const query = 'filter[model]=Employee&filter[kind]=create&limit=7&total=true';
    const seen: number[] = [];
    let page = { nextCursor: '' } as any;
    do {
      page = await trail(admin, `${query}&cursor=${page.nextCursor}`);
      seen.push(...page.items.map(({ id }) => Number(id)));
    } while (page.nextCursor);
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => b - a));
    expect([{ count: seen.length }]).toEqual(await app.sql('SELECT count(*)::int FROM employee'));
    expect(page.total).toBe(seen.length);
  });

  it('finds the entries of a time whose ids are out of order, as after a clock was set back', async () => {
    const times = ['03T10', '01T20', '09T00', '01T05', '03T09'].map((time) => `2019-03-${time}:00:00.000Z`);
    await app.sql(
      `INSERT INTO keelson_audit_entries (at, user_name, kind) SELECT unnest($1::timestamptz[]), 'clock', 'action'`,
      [times],
    );
    const tests = { lt: (a, b) => a < b, lte: (a, b) => a <= b, gt: (a, b) => a > b, gte: (a, b) => a >= b };
    for (const [operator, test] of Object.entries(tests)) {
      for (const bound of [times[0], '2019-03-02', '2019-03-09', '1999-01-01', '2999-01-01']) {
        const { items } = await trail(admin, `filter[user]=clock&filter[at][${operator}]=${bound}`);
        expect(items.map(({ at }) => at).reverse()).toEqual(
          times.filter((at) => test(at.slice(0, bound.length), bound)),
        );
      }
    }
  });

  it("takes a bare date as that whole day in the caller's time zone", async () => {
    await app.sql(
      `INSERT INTO keelson_audit_entries (at, user_name, kind) VALUES ('2020-05-01 22:30Z', 'night', 'action')`,
    );
    const on = async (day: string, zone: string) =>
      (
        await admin
          .get(`/_keelson/audit?filter[at][gte]=${day}&filter[at][lte]=${day}`)
          .set('x-keelson-time-zone', zone)
      ).body.items.length;
    expect([
      await on('2020-05-01', 'UTC'),
      await on('2020-05-01', 'Europe/Istanbul'),
      await on('2020-05-02', 'Europe/Istanbul'),
    ]).toEqual([1, 0, 1]);
  });

  it.each([
    'filter[changes]=x',
    'filter[constructor]=x',
    'filter[at][lt]=yesterday',
    'filter[user][lt]=a',
    'sort=user',
    'group=kind',
    'cursor=x',
    'labels=maybe',
    'other=1',
  ])('refuses %s', (query) => admin.get(`/_keelson/audit?${query}`).expect(422));

  it("searches records' names, and never values or a reason that it does not show", async () => {
    const found = async (words: string) => (await trail(admin, `q=${encodeURIComponent(words)}`)).items;
    expect(await found('elif YILMAZ')).toContainEqual(expect.objectContaining({ record: elif }));
    for (const words of ['grievance', 'Zebra', 'Staff Engineer']) expect(await found(words)).toEqual([]);
  });

  it("asks the privacy officer for a reason before a case's values, and logs the look", async () => {
    expect(JSON.stringify(await trail(privacy, 'filter[model]=Case&labels=true'))).not.toContain('Zebra');
    await privacy.get(`/_keelson/audit?filter[record]=${secretCase}`).expect(428);
    await privacy.post('/_keelson/reason').send({ screen: 'cases', reason: 'Access request' });
    expect(JSON.stringify(await trail(privacy, `filter[record]=${secretCase}`))).toContain('Zebra');
    expect((await trail(privacy, 'filter[user]=privacy&limit=1')).items).toMatchObject([
      { kind: 'read', screen: 'audit', reason: 'Access request', reads: [{ model: 'Case', id: secretCase }] },
    ]);
    expect((await trail(privacy, 'q=grievance')).items).toMatchObject([
      { kind: 'read', reason: 'Grievance hearing' },
      { kind: 'create', record: secretCase },
    ]);
  });

  it('exports what it would show, and logs the export and its reads', async () => {
    const { text } = await admin
      .get('/_keelson/audit/export?format=csv&filter[user]=hr&filter[model][ne]=LeaveRequest')
      .expect(200);
    expect(text).toContain('jobTitle: Software Engineer → Staff Engineer');
    expect(text).not.toContain('Zebra');
    expect((await trail(privacy, 'filter[user]=admin&limit=2')).items).toMatchObject([
      { kind: 'read', action: 'export', reads: expect.arrayContaining([{ model: 'Employee', id: elif }]) },
      { kind: 'export', export: { model: 'AuditEntry', format: 'csv' } },
    ]);
  });

  it('keeps the value of a filter on a masked field out of an export entry', async () => {
    await hr
      .get('/api/employees/export?format=csv&filter[iban]=DE89370400440532013000&sort=-name')
      .expect(200);
    const { items } = await trail(privacy, 'filter[kind]=export&filter[user]=hr');
    expect(items[0].export).toMatchObject({
      rows: 1,
      sort: '-name',
      filters: [{ field: 'iban', values: ['••••'] }],
    });
  });
});

describe("a record's history", () => {
  it('names people and fields in the language of the reader, and counts as a read', async () => {
    const jonas = await app.employeeId(1012);
    await save(jonas, { manager: elif });
    const { body } = await hr.get(`/api/employees/${jonas}/history`).set('Accept-Language', 'tr');
    expect(body.items[0].labels).toMatchObject({
      fields: { manager: 'Yönetici' },
      relations: { [`manager:${elif}`]: 'Elif Yılmaz' },
    });
    expect((await trail(admin, 'filter[user]=hr&limit=1')).items[0].reads).toContainEqual({
      model: 'Employee',
      id: jonas,
    });
  });

  it('leaves out who looked and who failed', async () => {
    await hr.post('/_keelson/reveal').send({ resource: 'employees', id: elif, field: 'iban' }).expect(200);
    const items = await history(await app.as('employee'), `employees/${elif}`);
    expect(new Set(items.map(({ kind, ok }) => `${kind} ${ok}`))).toEqual(
      new Set(['update true', 'create true']),
    );
  });

  it('is the same 404 outside the scope as for a missing record', async () => {
    const employee = await app.as('employee');
    for (const id of [await app.employeeId(1010), crypto.randomUUID(), 'nonsense'])
      await employee.get(`/api/employees/${id}/history`).expect(404);
  });

  it('is behind the same reason prompt as the record', async () => {
    await (await app.as('hr2')).get(`/api/cases/${secretCase}/history`).expect(428);
    expect(await history(hr, `cases/${secretCase}`)).toHaveLength(1);
  });

  it('leaves out a field that the reader may not see on that row', async () => {
    const { declaration } = app.nest.get(Resources).of(Employee);
    const { visible } = declaration;
    declaration.visible = { jobTitle: { when: (_, actor) => actor.permissions.has('employee.update') } };
    const seen = [
      await history(hr, `employees/${elif}`),
      await history(await app.as('manager'), `employees/${elif}`),
    ];
    declaration.visible = visible;
    expect(seen.map((items) => JSON.stringify(items).includes('Staff Engineer'))).toEqual([true, false]);
  });

  it('leaves out columns that the API does not show', async () => {
    const [{ id }] = await app.sql(
      `UPDATE app_user SET subject = 'internal-7' WHERE name = 'clerk' RETURNING id`,
    );
    expect(JSON.stringify(await history(admin, `users/${id}`))).not.toContain('internal-7');
  });
});
