import { useApp } from '../support/app.js';
import { Company, ok, refusal } from './company.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-01-11'));

const employee = (id: string) => `/api/employees/${id}`;
const importCsv = (resource: string, rows: string[], options = {}, user = 'hr') =>
  company.post(user, `/api/${resource}/import`, { csv: rows.join('\n'), options });

describe('the demo company', () => {
  it('has leave that nobody has overdrawn, and days left for its users', async () => {
    app.clock.reset();
    // The demo has a leaver, who drops out of later years.
    const on = '2026-12-31';
    const { items } = ok(await company.get('hr', `/api/leave/balances?on=${on}`));
    expect(items).toHaveLength(60);
    expect(items.filter(({ available }) => available < 0)).toEqual([]);
    expect(items.find(({ staffNumber }) => staffNumber === '1001').available).toBeGreaterThanOrEqual(12);
    expect((await app.sql('SELECT id FROM leave_request')).length).toBeGreaterThan(300);
  });
});

describe('corrections', () => {
  it('previews a holiday without saving it, then corrects requests and balances', async () => {
    const person = await company.hire();
    const id = await company.take(person, '2027-09-20', '2027-09-24');
    const values = {
      office: await company.office('Berlin'),
      date: '2027-09-20',
      part: 'afternoon',
      name: 'Company day',
    };
    const impact = ok(await company.post('hr', '/api/leave/impact', { resource: 'holidays', values }));
    expect(impact.requests).toContainEqual(expect.objectContaining({ id, daysBefore: 5, daysAfter: 4.5 }));
    expect(await company.left(person)).toBe(25);

    const holiday = ok(await company.post('hr', '/api/holidays', values));
    expect([(await company.request(id)).days, await company.left(person)]).toEqual([4.5, 25.5]);
    await (await company.as('hr')).delete(`/api/holidays/${holiday.id}`).expect(204);
    expect([(await company.request(id)).days, await company.left(person)]).toEqual([5, 25]);
  });

  it('imports holidays, and corrects leave for them', async () => {
    const person = await company.hire({ office: 'Istanbul' });
    const id = await company.take(person, '2029-04-23', '2029-04-27');
    const rows = [
      'Office,Date,Part of the day,Name',
      'Istanbul,2029-04-23,,Bayram',
      'Istanbul,2029-04-24,Afternoon,Yarım gün',
    ];
    expect(ok(await importCsv('holidays', rows))).toMatchObject({ created: 2, failed: 0 });
    expect((await company.request(id)).days).toBe(3.5);
  });

  it('counts a new work week from today, and leaves earlier leave as it was', async () => {
    const person = await company.hire();
    const past = await company.take(person, '2027-02-01', '2027-02-05');
    const coming = await company.take(person, '2027-08-02', '2027-08-06');
    company.goTo('2027-07-01');
    ok(await company.patch('hr', employee(person), { workWeek: ['mon', 'tue', 'wed'] }));
    expect([(await company.request(past)).days, (await company.request(coming)).days]).toEqual([5, 3]);
    expect(await company.balance(person)).toMatchObject({ granted: 24, taken: 8 });
  });

  it('takes a work week that is mended on the first day as having held from the start', async () => {
    const person = await company.hire();
    ok(await company.patch('hr', employee(person), { workWeek: ['mon', 'tue', 'wed'] }));
    expect(await company.left(person)).toBe(18);
  });

  it('gives someone who moves each office’s holidays and policy for their time there', async () => {
    const person = await company.hire({ hireDate: '2025-01-01' });
    await company.take(person, '2027-03-22', '2027-03-26');
    await company.take(person, '2027-07-12', '2027-07-16');
    company.goTo('2027-07-01');
    ok(await company.patch('hr', employee(person), { office: await company.office('Istanbul') }));
    expect(await company.balance(person)).toMatchObject({ granted: 22, taken: 8 });
  });

  it('recounts an office’s people when its work week changes', async () => {
    const office = ok(await company.post('hr', '/api/offices', { name: 'Dubai', timeZone: 'Asia/Dubai' }));
    const person = await company.hire({ office: 'Dubai' });
    const id = await company.take(person, '2027-06-04', '2027-06-07', { type: 'special' });
    ok(
      await company.patch('hr', `/api/offices/${office.id}`, {
        workWeek: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri'],
      }),
    );
    expect((await company.request(id)).days).toBe(3);
  });

  it('keeps a year that has begun on its terms when the policy is edited, until HR applies it', async () => {
    const policy = ok(await company.post('hr', '/api/leave-policies', { name: 'Trial', daysPerYear: 24 }));
    const person = await company.hire({ policy: policy.id });
    await company.take(person, '2028-02-07', '2028-02-07');
    const granted = async () => [
      (await company.balance(person)).granted,
      (await company.balance(person, '2028-12-31')).granted,
    ];
    ok(await company.patch('hr', `/api/leave-policies/${policy.id}`, { daysPerYear: 28 }));
    await company.take(person, '2027-02-08', '2027-02-08');
    expect(await granted()).toEqual([24, 28]);
    ok(await company.post('hr', `/api/leave-policies/${policy.id}/apply`));
    expect(await granted()).toEqual([28, 28]);
  });

  it.each([
    [{ daysPerYear: 20.25 }, 'half_days'],
    [{ serviceSteps: 'five years' }, 'not_service_steps'],
    [{ carryOverUntil: '02-29' }, 'not_month_day'],
  ])('refuses a policy with %j', async (values, code) => {
    const answer = await company.post('hr', '/api/leave-policies', {
      name: 'Odd',
      daysPerYear: 20,
      ...values,
    });
    expect(refusal(answer)).toBe(`422 ${code}`);
  });

  it('overrides one person’s entitlement, and goes back when the override is deleted', async () => {
    const person = await company.hire({ hireDate: '2027-07-01' });
    const override = { employee: person, daysPerYear: 35, firstYear: 2027, reason: 'By contract' };
    const { id } = ok(await company.post('hr', '/api/entitlement-overrides', override));
    expect(await company.left(person)).toBe(17.5);
    await (await company.as('hr')).delete(`/api/entitlement-overrides/${id}`).expect(204);
    expect(await company.left(person)).toBe(15);
  });

  it('prorates a leaver’s grant, and stops counting the leave after the end date', async () => {
    const person = await company.hire();
    const ids = [
      await company.take(person, '2027-06-28', '2027-07-02'),
      await company.take(person, '2027-08-02', '2027-08-06'),
      await company.submit(person, '2028-02-07', '2028-02-08'),
    ];
    ok(await company.patch('clerk', employee(person), { endDate: '2027-06-30' }));
    expect(await Promise.all(ids.map((id) => company.request(id)))).toMatchObject([
      { state: 'approved', endDate: '2027-07-02', days: 3 },
      { state: 'approved', days: 0 },
      { state: 'submitted', days: 0 },
    ]);
    expect([await company.left(person, '2027-06-30'), await company.left(person, '2029-01-01')]).toEqual([
      12, 12,
    ]);
  });

  it('lets an employee who was entered by mistake be deleted with their grant', async () => {
    const person = await company.hire();
    await (await company.as('hr')).delete(employee(person)).expect(204);
    expect(await company.entries(person)).toEqual([]);
  });
});

describe('going live mid-year', () => {
  const openings = (who: string) => ['Employee,As of,Days,Of which from last year', `${who},2027-03-01,33,5`];
  const leave = (who: string) => [
    'Employee,Type,First day,Last day',
    `${who},annual,2026-08-03,2026-08-14`,
    `${who},annual,2027-02-25,2027-03-02`,
    `${who},Annual leave,2027-08-02,2027-08-13`,
    `${who},sick,2027-08-05,2027-08-09`,
  ];

  it('gives the same balance in either order, sends no mail, and changes nothing the second time', async () => {
    company.goTo('2027-03-01');
    const [first, second] = [
      await company.hire({ staffNumber: 'A', hireDate: '2020-01-01' }),
      await company.hire({ staffNumber: 'B', hireDate: '2020-01-01' }),
    ];
    const files: [string, string[]][] = [
      ['opening-balances', openings('A')],
      ['leave-requests', leave('A')],
      ['leave-requests', leave('B')],
      ['opening-balances', openings('B')],
    ];
    const mail = await company.mailOf(async () => {
      for (const [resource, rows] of files)
        expect(ok(await importCsv(resource, rows))).toMatchObject({ created: rows.length - 1, errors: [] });
    });
    expect(mail).toEqual([]);
    expect(await company.balance(first)).toMatchObject({
      broughtForward: 33,
      granted: 0,
      taken: 9,
      balance: 24,
    });
    expect(await company.balance(second)).toEqual(await company.balance(first));
    expect(await company.left(second, '2027-02-28')).toBe(0);

    const entries = [await company.entries(first), await company.entries(second)];
    for (const [resource, rows] of files) {
      expect(ok(await importCsv(resource, rows, { mode: 'upsert' }))).toMatchObject({
        unchanged: rows.length - 1,
        errors: [],
      });
      expect(ok(await importCsv(resource, rows)).created).toBe(0);
    }
    expect([await company.entries(first), await company.entries(second)]).toEqual(entries);

    const [{ id }] = await app.sql('SELECT id FROM leave_request WHERE employee_id = $1 AND NOT sickness', [
      first,
    ]);
    const trail = ok(await company.get('hr', `/api/leave-requests/${id}/history?limit=1`));
    expect(trail.items).toMatchObject([{ user: 'hr', transition: { name: 'import' } }]);

    ok(await company.patch('hr', employee(first), { endDate: '2027-08-31' }));
    expect(await company.left(first)).toBe(14);
  });

  it('reports rows that overlap or cost nothing, and takes files from HR only', async () => {
    await company.hire({ staffNumber: 'C' });
    const rows = [
      'Employee,Type,First day,Last day',
      'C,annual,2027-06-07,2027-06-11',
      'C,annual,2027-06-10,2027-06-14',
      'C,annual,2027-06-19,2027-06-20',
      '1003,annual,2027-06-07,2027-06-11',
    ];
    expect((await importCsv('leave-requests', rows, {}, 'manager')).status).toBe(403);
    expect(ok(await importCsv('leave-requests', rows))).toMatchObject({
      created: 1,
      errors: [
        { row: 3, code: 'overlap' },
        { row: 4, code: 'no_working_days' },
        { row: 5, code: 'own_leave' },
      ],
    });
  });

  it('grants imported starters their days, but not in a preview', async () => {
    const csv =
      'Staff number,Name,Office,Hire date\nS1,Sam One,Berlin,2027-07-01\nS2,Sam Two,Istanbul,2010-01-01';
    const grants = () =>
      app.sql(
        `SELECT days FROM leave_entry JOIN employee e ON e.id = employee_id WHERE staff_number LIKE 'S_' ORDER BY 1`,
      );
    ok(await company.post('admin', '/api/employees/import/preview', { csv }));
    expect(await grants()).toEqual([]);
    ok(await company.post('admin', '/api/employees/import', { csv }));
    expect(await grants()).toEqual([{ days: 15 }, { days: 26 }]);
  });

  it('grants each of many starters once, and saves none if the ledger refuses one', async () => {
    const rows = Array.from(
      { length: 1200 },
      (_, n) => `M${n},Many ${n},Berlin,2027-0${n === 700 ? 7 : 1}-01`,
    );
    const send = () => importCsv('employees', ['Staff number,Name,Office,Hire date', ...rows], {}, 'admin');
    const granted = () =>
      app.sql(`
        SELECT count(DISTINCT e.id)::int AS people, count(l.id)::int AS grants
        FROM employee e LEFT JOIN leave_entry l ON e.id = employee_id WHERE staff_number LIKE 'M%'`);

    await app.sql(`
      CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
      CREATE TRIGGER refuse BEFORE INSERT ON leave_entry FOR EACH ROW WHEN (NEW.days = 15) EXECUTE FUNCTION refuse()`);
    expect((await send()).status).toBeGreaterThanOrEqual(500);
    expect(await granted()).toEqual([{ people: 0, grants: 0 }]);

    await app.sql('DROP FUNCTION refuse CASCADE');
    ok(await send());
    expect(await granted()).toEqual([{ people: 1200, grants: 1200 }]);
    await app.sql(`DELETE FROM employee WHERE staff_number LIKE 'M%'`);
  });
});

describe('reports', () => {
  it('splits absences at the month’s ends, and counts a sick day within leave once', async () => {
    const person = await company.hire({ staffNumber: 'P1', name: '=Payroll Case' });
    await company.take(person, '2027-08-30', '2027-09-03', { endsAtNoon: true });
    await company.submit(person, '2027-09-01', '2027-09-01', { type: 'sick' });
    const month = async (name: string) =>
      ok(await company.get('hr', `/api/leave/absences?month=${name}`)).items.filter(
        (row) => row.employee.id === person,
      );
    expect(await month('2027-08')).toMatchObject([
      { startDate: '2027-08-30', endDate: '2027-08-31', endsAtNoon: false, days: 2 },
    ]);
    expect(await month('2027-09')).toMatchObject([
      { type: 'sick', days: 1 },
      { type: 'annual', startDate: '2027-09-02', endDate: '2027-09-03', days: 1.5 },
    ]);
    const { text } = await company.get('hr', '/api/leave/absences/export?month=2027-09&format=csv');
    expect(text).toMatch(/P1,"?'=Payroll Case"?,Berlin,annual,Annual leave,.*,1\.5\r?\n/);
  });

  it('exports balances as of a date, and logs the export', async () => {
    await company.take(await company.hire({ staffNumber: 'R1' }), '2027-06-28', '2027-07-02');
    const { text } = await company.get('hr', '/api/leave/balances/export?on=2027-06-30&q=R1&format=csv');
    expect(text.trim().split(/\r?\n/)[1]).toMatch(/^R1,.*,Berlin,,0,30,0,3,0,27,0,2,0,25$/);
    const { items } = ok(await company.get('admin', '/_keelson/audit?filter[kind][eq]=export&limit=1'));
    expect(items).toMatchObject([{ user: 'hr', screen: 'leave-balances' }]);
  });

  it.each([
    'balances?on=2027-02-30',
    'balances?on=0001-01-01',
    'absences?month=2027-13',
    'calendar?month=soon',
  ])('answers 422 to %s', async (path) =>
    expect((await company.get('hr', `/api/leave/${path}`)).status).toBe(422),
  );
});
