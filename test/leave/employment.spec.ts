import request from 'supertest';
import { useApp } from '../support/app.js';
import { Company, ok, refusal } from './company.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-01-11'));

const path = (id: string) => `/api/employees/${id}`;
const change = async (id: string, values: object, user = 'hr') =>
  ok(await company.patch(user, path(id), values));
const on = async (id: string, date: string, user = 'hr') =>
  ok(await company.get(user, `${path(id)}?on=${date}`));
const terms = async (id: string, user = 'hr') => ok(await company.get(user, `${path(id)}/terms`)).items;
const remove = async (url: string, user = 'hr') => (await company.as(user)).delete(url);
const euros = (amount: string) => ({ amount, currency: 'EUR' });
const threeDays = ['mon', 'tue', 'wed'];

describe('terms', () => {
  it('counts a work week from its first day, however late it is entered', async () => {
    const person = await company.hire();
    await company.take(person, '2027-06-28', '2027-07-09');
    company.goTo('2027-07-20');
    expect(await change(person, { workWeek: threeDays, effectiveOn: '2027-07-01' })).toMatchObject({
      workWeek: threeDays,
    });
    expect(await company.balance(person)).toMatchObject({ granted: 24, taken: 6 });
    expect((await on(person, '2027-06-30')).workWeek).toBeNull();
  });

  it('carries a late entry through later terms that did not set the field', async () => {
    const person = await company.hire({ department: 'Sales', jobTitle: 'Junior' });
    expect(await terms(person)).toMatchObject([{ effectiveOn: '2027-01-01', jobTitle: 'Junior' }]);
    await change(person, { jobTitle: 'Senior', effectiveOn: '2027-09-01' });
    await change(person, { department: 'Sales', effectiveOn: '2027-11-01' });
    expect(await change(person, { department: 'Support', effectiveOn: '2027-03-01' })).toMatchObject({
      department: 'Sales',
      jobTitle: 'Junior',
    });
    expect(await terms(person)).toMatchObject([
      { effectiveOn: '2027-01-01', department: 'Sales', jobTitle: 'Junior', planned: false },
      { effectiveOn: '2027-03-01', department: 'Support', jobTitle: 'Junior', planned: true },
      { effectiveOn: '2027-09-01', department: 'Support', jobTitle: 'Senior', changed: ['jobTitle'] },
      { effectiveOn: '2027-11-01', department: 'Sales', jobTitle: 'Senior' },
    ]);
  });

  it('hands a person to their new manager on the day, without their earlier sickness', async () => {
    const [first, second] = [await company.hire(), await company.hire()];
    const person = await company.hire({ manager: first });
    await company.enrol('first', first);
    await company.enrol('second', second);
    const sickness = await company.submit(person, '2027-01-05', '2027-01-06', { type: 'sick' });
    await change(person, { manager: second, effectiveOn: '2027-03-01' });
    const seen = async () => [
      (await company.get('first', path(person))).status,
      (await company.get('second', path(person))).status,
    ];
    expect(await seen()).toEqual([200, 404]);
    expect((await company.get('second', `${path(person)}?on=2027-04-01`)).status).toBe(404);
    expect([
      (await on(person, '2027-04-01', 'first')).manager.id,
      (await terms(person, 'first')).length,
    ]).toEqual([first, 1]);

    company.goTo('2027-03-01');
    expect(await seen()).toEqual([404, 200]);
    expect((await company.get('second', `/api/leave-requests/${sickness}`)).text).not.toContain('"sick"');
    ok(await company.move('second', await company.submit(person, '2027-06-07', '2027-06-08'), 'approve'));
  });

  it('masks earlier salaries, logs their reveal, and lets no clerk replace one', async () => {
    const person = await company.hire({ salary: euros('4000') });
    await change(person, { salary: null });
    const [first] = await terms(person);
    expect([first.salary, (await on(person, '2027-01-05')).salary]).toEqual(['••••', '••••']);
    const reveal = (user: string) =>
      company.post(user, '/_keelson/reveal', { resource: 'employment-terms', id: first.id, field: 'salary' });
    expect((await reveal('clerk')).status).toBe(403);
    expect(ok(await reveal('hr')).value).toEqual(euros('4000.00'));
    const trail = await company.get(
      'admin',
      `/_keelson/audit?filter[record][eq]=${first.id}&filter[ok][eq]=true`,
    );
    expect(ok(trail).items.map(({ kind }) => kind)).toEqual(['reveal', 'create']);
    expect(trail.text).not.toContain('4000.00');
    const overwrite = await company.patch('clerk', path(person), {
      salary: euros('1'),
      effectiveOn: '2027-01-01',
    });
    expect(refusal(overwrite)).toBe('422 masked_overwrite');
  });

  it('cancels a planned change, and takes back a past one', async () => {
    const person = await company.hire({ jobTitle: 'Junior' });
    await change(person, { jobTitle: 'Wrong', effectiveOn: '2027-01-05' });
    await change(person, { workWeek: threeDays, effectiveOn: '2027-07-01' });
    expect(await company.left(person)).toBe(24);
    const [first, past, planned] = (await terms(person)).map(({ id }) => `/api/employment-terms/${id}`);
    expect([(await remove(first)).status, (await remove(planned, 'clerk')).status]).toEqual([403, 403]);
    ok(await remove(past));
    expect((await on(person, '2027-08-01')).jobTitle).toBe('Junior');
    ok(await remove(planned));
    expect([await company.left(person), ok(await company.get('hr', path(person))).jobTitle]).toEqual([
      30,
      'Junior',
    ]);
  });

  it('lets nobody cancel their own term or hire themselves again', async () => {
    const self = await app.employeeId(1003);
    await change(self, { jobTitle: 'Adviser', effectiveOn: '2027-09-01' }, 'hr2');
    expect((await remove(`/api/employment-terms/${(await terms(self))[1].id}`)).status).toBe(403);
    expect(refusal(await company.post('hr', `${path(self)}/rehire`, { hireDate: '2028-01-01' }))).toBe(
      '403 own_employment',
    );
  });

  it('keeps the first day of a change that waits for a second person', async () => {
    const self = await app.employeeId(1005);
    await change(self, { workWeek: threeDays, effectiveOn: '2027-07-01' }, 'clerk');
    expect((await on(self, '2027-07-01')).workWeek).toBeNull();
    const [{ id }] = await app.sql('SELECT id FROM change_request WHERE employee_id = $1', [self]);
    ok(await company.post('hr', `/api/change-requests/${id}/transitions/approve`));
    expect([(await on(self, '2027-06-30')).workWeek, (await on(self, '2027-07-01')).workWeek]).toEqual([
      null,
      threeDays,
    ]);
  });

  it('keeps the history for an import and a bulk change too', async () => {
    const people = [
      await company.hire({ staffNumber: 'H1', department: 'A' }),
      await company.hire({ staffNumber: 'H2', department: 'A' }),
    ];
    company.goTo('2027-02-01');
    const file = { csv: 'Staff number,Department\nH1,B\nH2,B', options: { mode: 'upsert' } };
    ok(await company.post('hr', '/api/employees/import/preview', file));
    expect(await terms(people[0]!)).toHaveLength(1);
    expect(ok(await company.post('hr', '/api/employees/import', file))).toMatchObject({ updated: 2 });
    const values = { department: 'C', effectiveOn: '2027-05-01' };
    ok(await company.post('hr', '/api/employees/bulk', { action: 'update', ids: people, values }));
    for (const person of people) {
      expect((await terms(person)).map((term) => `${term.effectiveOn} ${term.department}`)).toEqual([
        '2027-01-01 A',
        '2027-02-01 B',
        '2027-05-01 C',
      ]);
    }
  });

  it('refuses a reporting cycle that would close later', async () => {
    const [a, b] = [await company.hire(), await company.hire()];
    await change(a, { manager: b, effectiveOn: '2027-06-01' });
    expect(refusal(await company.patch('hr', path(b), { manager: a }))).toBe('422 reporting_cycle');
    await change(b, { manager: null, effectiveOn: '2027-05-01' });
    await change(b, { manager: a });
    expect(refusal(await remove(`/api/employment-terms/${(await terms(b))[2].id}`))).toBe(
      '422 reporting_cycle',
    );
  });

  it('erases the history with the person', async () => {
    const person = await company.hire({ jobTitle: 'Lighthouse keeper', salary: euros('4321') });
    await change(person, { jobTitle: 'Harbour pilot', salary: euros('5432'), effectiveOn: '2027-09-01' });
    ok(await company.post('privacy', `/_keelson/privacy/employees/${person}/erase`));
    const rows = await app.sql('SELECT job_title, salary FROM employment_term WHERE employee_id = $1', [
      person,
    ]);
    expect(rows).toEqual(Array(2).fill({ job_title: null, salary: null }));
  });

  it('dates a change to an office’s work week', async () => {
    const { id } = ok(await company.post('hr', '/api/offices', { name: 'Doha' }));
    const person = await company.hire({ office: 'Doha' });
    const leave = await company.take(person, '2027-06-25', '2027-07-02', { type: 'special' });
    company.goTo('2027-07-20');
    const values = { workWeek: ['mon', 'tue', 'wed', 'thu'] };
    const office = `/api/offices/${id}`;
    expect(refusal(await company.patch('hr', office, { ...values, effectiveOn: '2027-08-01' }))).toBe(
      '422 office_change_ahead',
    );
    ok(await company.patch('hr', office, { ...values, effectiveOn: '2027-07-01' }));
    expect((await company.request(leave)).days).toBe(5);
    expect(ok(await company.get('hr', `${office}?on=2027-06-30`)).workWeek).toHaveLength(5);
  });
});

describe('periods', () => {
  it.each([
    ['took', true],
    ['was paid for', false],
  ])('starts a rehire from nothing, who %s the earlier days', async (_, took) => {
    const person = await company.hire({ endDate: '2027-06-30' });
    if (took)
      for (const [from, to] of [
        ['02-01', '02-12'],
        ['04-12', '04-16'],
      ])
        await company.take(person, `2027-${from}`, `2027-${to}`);
    company.goTo('2027-09-20');
    const rehire = (hireDate: string) => company.post('hr', `${path(person)}/rehire`, { hireDate });
    expect(refusal(await rehire('2027-06-30'))).toBe('422 overlaps_employment');
    expect(ok(await rehire('2027-10-01'))).toMatchObject({ hireDate: '2027-10-01', endDate: null });
    expect(refusal(await rehire('2027-10-01'))).toBe('409 still_employed');
    expect(await company.left(person)).toBe(7.5);
    expect(await company.payroll(person, '2027-06')).toMatchObject(
      took ? [] : [{ type: 'payout', days: 15 }],
    );
    expect(await on(person, '2027-08-01')).toMatchObject({ hireDate: '2027-01-01', endDate: '2027-06-30' });
    expect(refusal(await company.draft(person, '2027-08-02', '2027-08-03'))).toBe('422 after_leaving');

    expect(ok(await remove(`${path(person)}/rehire`)).endDate).toBe('2027-06-30');
    expect(await company.left(person)).toBe(took ? 0 : 15);
  });

  it('keeps a rehire signed out between their last day and their first day back', async () => {
    const person = await company.hire({ endDate: '2027-06-30' });
    await company.enrol('returner', person);
    ok(await company.post('hr', `${path(person)}/rehire`, { hireDate: '2027-10-01' }));
    const admitted: boolean[] = [];
    for (const day of ['2027-06-30', '2027-07-01', '2027-09-30', '2027-10-01']) {
      company.goTo(day);
      admitted.push((await request(app.url).post('/_keelson/dev/sign-in').send({ user: 'returner' })).ok);
    }
    expect(admitted).toEqual([true, false, false, true]);
  });

  it('approves nothing while a typo puts the request outside the employment', async () => {
    const person = await company.hire({ hireDate: '2020-01-01' });
    const id = await company.submit(person, '2027-08-02', '2027-08-06');
    await change(person, { endDate: '2026-12-31' }, 'clerk');
    const card = ok(await company.get('hr2', '/_keelson/inbox')).items.find((item) => item.id === id);
    expect(card.facts).toContainEqual({
      label: 'Not counted',
      value: 'Outside the employment',
      warning: true,
    });
    expect(refusal(await company.move('hr2', id, 'approve'))).toBe('422 outside_employment');
    await change(person, { endDate: '2027-12-31' }, 'clerk');
    expect(ok(await company.move('hr2', id, 'approve'))).toMatchObject({ state: 'approved', days: 5 });
  });

  it.each([
    [{ endDate: '2026-12-31' }, { endDate: '2027-12-31' }],
    [{ hireDate: '2028-01-01' }, { hireDate: '2020-01-01' }],
  ])('loses nothing to the typo %j', async (typo, correction) => {
    const person = await company.hire({ hireDate: '2020-01-01' });
    await company.take(person, '2027-02-01', '2027-02-12');
    await company.submit(person, '2027-02-22', '2027-02-23', { type: 'sick' });
    const state = async () => [await company.balance(person), await company.payroll(person, '2027-02')];
    const before = await state();
    await change(person, typo);
    expect(await state()).toMatchObject([{ taken: 0, balance: 0 }, []]);
    await change(person, correction);
    expect(await state()).toMatchObject([{ ...before[0], expiring: expect.anything() }, before[1]]);
  });
});

describe('an opening balance', () => {
  it('stays what the file said, whatever is set up afterwards', async () => {
    const { id: office } = ok(await company.post('hr', '/api/offices', { name: 'Porto' }));
    const { id: policy } = ok(
      await company.post('hr', '/api/leave-policies', { name: 'Porto', daysPerYear: 25 }),
    );
    const employee = await company.hire({ office: 'Porto', hireDate: '2020-01-01' });
    ok(
      await company.post('hr', `${path(employee)}/leave-adjustments`, { days: 2, reason: 'In the file too' }),
    );
    ok(await company.post('hr', '/api/opening-balances', { employee, asOf: '2027-03-01', days: 12.33 }));
    company.goTo('2027-03-05');
    ok(await company.patch('hr', `/api/offices/${office}`, { policy }));
    await change(employee, { workWeek: threeDays, effectiveOn: '2020-01-01' });
    ok(
      await company.post('hr', '/api/entitlement-overrides', {
        employee,
        daysPerYear: 40,
        firstYear: 2027,
        reason: 'Contract',
      }),
    );
    expect([await company.left(employee, '2027-03-01'), await company.left(employee)]).toEqual([
      12.33, 12.33,
    ]);

    await change(employee, { workWeek: null, effectiveOn: '2027-07-01' });
    expect([await company.left(employee, '2027-03-01'), await company.left(employee)]).toEqual([
      12.33, 20.33,
    ]);
  });
});

describe('doubtful records', () => {
  it.each([
    [{ birthDate: '2084-05-01' }, 'born_in_future'],
    [{ hireDate: '2091-01-01' }, 'implausible_year'],
    [{ jobTitle: 'Early', effectiveOn: '2017-03-01' }, 'before_first_day'],
    [{ jobTitle: 'Odd', effectiveOn: '2027-02-30' }, 'not_date'],
    [{ email: 'Elif.Yilmaz@Example.com' }, 'taken'],
  ])('refuses %j', async (values, code) =>
    expect(refusal(await company.patch('hr', path(await company.hire()), values))).toBe(`422 ${code}`),
  );

  it('refuses a manager who has left by the first day', async () => {
    const [manager, person] = [await company.hire({ endDate: '2027-03-31' }), await company.hire()];
    expect(refusal(await company.patch('hr', path(person), { manager, effectiveOn: '2027-04-01' }))).toBe(
      '422 manager_has_left',
    );
    await change(person, { manager });
  });

  it('refuses rows of a file that differ only in case', async () => {
    const rows = [
      'Staff number,Name,Work e-mail',
      'ab1,One,one@example.com',
      'AB1,Two,two@example.com',
      'ab3,Three,ONE@example.com',
    ];
    const options = { defaults: { office: 'Berlin', hireDate: '2027-01-01' } };
    expect(
      ok(await company.post('hr', '/api/employees/import', { csv: rows.join('\n'), options })),
    ).toMatchObject({
      created: 1,
      errors: [{ row: 3 }, { row: 4, code: 'repeated_in_file' }],
    });
  });

  it('lists stored duplicates for HR, and lets them be edited', async () => {
    const [a, b] = [await company.hire({ email: 'twin@example.com' }), await company.hire()];
    await app.sql(`UPDATE employee SET email = 'Twin@example.com' WHERE id = $1`, [b]);
    await change(b, { name: 'Zed Twin' });
    expect(ok(await company.get('hr', '/api/employee-duplicates')).items).toMatchObject([
      { field: 'email', value: 'twin@example.com', employees: [{ id: a }, { id: b }] },
    ]);
    expect((await company.get('manager', '/api/employee-duplicates')).status).toBe(403);
  });
});
