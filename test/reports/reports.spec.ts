import { isDeepStrictEqual } from 'node:util';
import { topic } from '../../apps/server/src/home/api.js';
import { staffReports } from '../../apps/server/src/reports/staff/definitions.js';
import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2027-09-15'));

const get = (user: string, path: string) => company.get(user, `/api/reports/${path}`);
const report = async (path: string, user = 'hr') => ok(await get(user, path));
const records = async (path: string, user = 'hr') => (await report(`${path}&limit=200`, user)).items;
const column = ({ rows }, figure: string) =>
  Object.fromEntries(rows.map(({ label, values }) => [label, values[figure]]));
const sum = (numbers: number[]) => Math.round(numbers.reduce((a, b) => a + b, 0) * 100) / 100;
const change = async (id: string, values: object) =>
  ok(await company.patch('hr', `/api/employees/${id}`, values));
const sick = (id: string, first: string, last: string | null, more = {}) =>
  company.submit(id, first, last as string, { type: 'sick', ...more });
const home = async (topic: string, user = 'hr') => ok(await company.get(user, `/api/home/${topic}`));

describe('headcount, starters, leavers and turnover', () => {
  let mover: string;
  const lab = 'department=Lab&from=2027-01-01&on=2027-06-30';

  beforeAll(async () => {
    await company.hire({ department: 'Lab', hireDate: '2026-01-01' });
    mover = await company.hire({ department: 'Lab', hireDate: '2026-01-01' });
    await change(mover, { office: await company.office('Istanbul'), effectiveOn: '2027-03-01' });
    await change(mover, { department: 'Field', effectiveOn: '2027-05-01' });
    const returner = await company.hire({ department: 'Lab', hireDate: '2027-01-31', endDate: '2027-02-28' });
    ok(await company.post('hr', `/api/employees/${returner}/rehire`, { hireDate: '2027-06-01' }));
  });

  it.each([
    ['2025-12-31', {}],
    ['2027-01-30', { Berlin: 2 }],
    ['2027-01-31', { Berlin: 3 }],
    ['2027-02-28', { Berlin: 3 }],
    ['2027-03-01', { Berlin: 1, Istanbul: 1 }],
    ['2027-05-01', { Berlin: 1 }],
    ['2027-06-01', { Berlin: 2 }],
  ])('counts people on %s by the terms of that day', async (on, offices) => {
    const answer = await report(`headcount?on=${on}&department=Lab`);
    expect(column(answer, 'headcount')).toEqual(offices);
    expect(answer.total).toBe(sum(Object.values(offices)));
  });

  it('shows each month at its end, and the last of them as the total', async () => {
    const answer = await report(`headcount?by=month&${lab}`);
    expect(Object.values(column(answer, 'headcount'))).toEqual([3, 3, 2, 2, 1, 2]);
    expect(answer.total).toBe(2);
    expect(await records(`headcount/records?by=month&${lab}`)).toHaveLength(2);
  });

  it('counts a rehire as a starter, and a move as neither starter nor leaver', async () => {
    const answer = await report(`starters-and-leavers?by=month&${lab}`);
    expect(Object.values(column(answer, 'starters'))).toEqual([1, 0, 0, 0, 0, 1]);
    expect(Object.values(column(answer, 'leavers'))).toEqual([0, 1, 0, 0, 0, 0]);
    const starters = await records(`starters-and-leavers/records?${lab}`);
    expect(starters.map(({ date }) => date)).toEqual(['2027-01-31', '2027-06-01']);
  });

  it('divides leavers by the average headcount of every day', async () => {
    const answer = await report(`turnover?by=month&${lab}`);
    expect(answer.rows[1].values).toEqual({ turnover: 33.33, leavers: 1, averageHeadcount: 3 });
    // 181 + 120 + 29 + 30 days of employment in 181 days.
    expect(answer.totals).toEqual({ turnover: 50.28, leavers: 1, averageHeadcount: 1.99 });
    expect((await report('turnover?by=month&department=Nobody')).total).toBeNull();
  });

  it('counts the people that each role can list', async () => {
    for (const user of ['hr', 'hr-istanbul', 'clerk', 'manager']) {
      const { items } = ok(await company.get(user, '/api/employees?limit=200'));
      const employed = items.filter(({ endDate }) => !endDate || endDate >= '2027-09-15');
      expect((await report('headcount', user)).total).toBe(employed.length);
      const behind = await records('headcount/records?by=office', user);
      expect(behind.map(({ id }) => id).sort()).toEqual(employed.map(({ id }) => id).sort());
    }
  });

  it('keeps a planned move from the manager', async () => {
    const id = await company.hire({ department: 'Today', manager: await app.employeeId(1002) });
    await change(id, { department: 'Tomorrow', effectiveOn: '2027-12-01' });
    const path = 'headcount?by=department&on=2027-12-31';
    expect(column(await report(path), 'headcount')).toMatchObject({ Tomorrow: 1 });
    const seen = await report(path, 'manager');
    expect(column(seen, 'headcount')).toMatchObject({ Today: 1 });
    expect(JSON.stringify(seen)).not.toContain('Tomorrow');
  });

  it('keeps an erased leaver in the past, without their name', async () => {
    const id = await company.hire({ name: 'Gone Forever', hireDate: '2001-01-01', endDate: '2001-12-31' });
    ok(await company.post('privacy', `/_keelson/privacy/employees/${id}/erase`));
    expect((await report('headcount?on=2001-06-01')).total).toBe(1);
    expect(JSON.stringify(await records('headcount/records?on=2001-06-01'))).not.toContain('Forever');
  });
});

describe('sickness', () => {
  const march = 'from=2027-03-01&on=2027-03-31';

  it('counts working time as requests, payroll and the calendar do', async () => {
    const id = await company.hire({ department: 'Ward', workWeek: ['mon', 'tue', 'wed_am', 'fri'] });
    await change(id, { workWeek: null, effectiveOn: '2027-04-12' });
    await change(id, { office: await company.office('Istanbul'), effectiveOn: '2027-05-17' });
    await company.take(id, '2027-03-02', '2027-03-03', { type: 'special', startsAtNoon: true });
    await company.take(id, '2027-04-13', '2027-04-14');
    await sick(id, '2027-02-26', '2027-03-09', { startsAtNoon: true, endsAtNoon: true });
    await sick(id, '2027-03-25', '2027-04-15');
    await sick(id, '2027-05-05', '2027-05-21');
    await sick(id, '2027-08-30', null);
    await company.draft(id, '2027-07-05', '2027-07-06', { type: 'sick' });

    const answer = await report('sickness?by=month&department=Ward&from=2027-01-01&on=2027-10-31');
    for (const { month, values } of answer.rows) {
      const payroll = (await company.payroll(id, month)).filter(({ type }) => type === 'sick');
      const { people } = ok(await company.get('hr', `/api/leave/calendar?month=${month}&department=Ward`));
      expect({ month, ...values }).toMatchObject({
        month,
        sickDays: sum(payroll.map(({ days }) => days)),
        workingDays: sum(people[0].days.map(({ works }) => works.length / 2)),
      });
    }
    const { sickDays, workingDays, absenceRate } = answer.totals;
    expect(sickDays).toBeGreaterThan(30);
    expect(absenceRate).toBeCloseTo((sickDays / workingDays) * 100, 1);
  });

  it('agrees with the days of the demo company’s requests, however it is grouped', async () => {
    const [{ days }] = await app.sql(
      `SELECT sum(days) AS days FROM leave_request WHERE state = 'reported' AND start_date < '2027-01-01'`,
    );
    expect(days).toBeGreaterThan(50);
    for (const by of ['month', 'office', 'department']) {
      const query = `by=${by}&from=2025-01-01&on=2026-12-31`;
      const { total, rows } = await report(`sickness?${query}`);
      expect(total).toBe(days);
      const { key, values } = rows.findLast((row) => row.values.sickDays > 0);
      const behind = await records(`sickness/records?${query}&group=${key}`);
      expect(sum(behind.map(({ amount }) => amount))).toBe(values.sickDays);
    }
  });

  it('tells a manager nothing of sickness that they could not open', async () => {
    const [before, after] = [await app.employeeId(1018), await app.employeeId(1002)];
    const newcomer = await company.hire({ department: 'Engineering', manager: before });
    const stranger = await company.hire({ department: 'Engineering', manager: before });
    const [earlier, later] = [
      await sick(newcomer, '2027-03-02', '2027-03-03'),
      // It reaches into the new manager's time.
      await sick(newcomer, '2027-03-12', '2027-03-16'),
    ];
    await change(newcomer, { manager: after, effectiveOn: '2027-03-15' });
    const everythingSeen = async () => {
      const seen = [];
      for (const by of ['month', 'office', 'department']) {
        for (const query of [
          `by=${by}&${march}`,
          `by=${by}&from=2027-03-16&on=2027-03-16&department=Engineering`,
        ]) {
          seen.push(await report(`sickness?${query}`, 'manager'));
          for (const figure of ['sickDays', 'workingDays'])
            seen.push(await records(`sickness/records?${query}&figure=${figure}`, 'manager'));
          seen.push((await get('manager', `sickness/export?${query}&format=csv`)).text);
        }
      }
      return seen;
    };
    const seen = await everythingSeen();
    const forHr = (await report(`sickness?${march}`)).total;

    for (const id of [earlier, later]) ok(await company.move('hr', id, 'cancel'));
    await sick(stranger, '2027-03-16', '2027-03-16');
    expect((await report(`sickness?${march}`)).total).toBe(forHr - 4);
    expect(await everythingSeen()).toEqual(seen);

    const known = await sick(newcomer, '2027-03-22', '2027-03-23');
    expect(await records(`sickness/records?${march}`, 'manager')).toMatchObject([{ id: known, amount: 2 }]);
    // From 15 March, less Good Friday and Easter Monday.
    const workers = await records(`sickness/records?${march}&figure=workingDays`, 'manager');
    expect(workers.find(({ id }) => id === newcomer).amount).toBe(11);
  });

  it('logs the records that are opened', async () => {
    const [{ id }] = await records(`sickness/records?${march}`, 'hr2');
    const entries = await app.sql(
      `SELECT reads FROM keelson_audit_entries WHERE user_name = 'hr2' AND screen = 'reports'`,
    );
    expect(JSON.stringify(entries)).toContain(id);
  });
});

describe('untaken leave', () => {
  it('adds up the balances of the people employed on the day', async () => {
    const on = '2026-11-30';
    const { items } = ok(await company.get('hr', `/api/leave/balances?on=${on}`));
    const balances = items.filter(({ balance }) => balance !== 0);
    const behind = await records(`untaken-leave/records?on=${on}`);
    const byId = (rows, id, days) => Object.fromEntries(rows.map((row) => [id(row), days(row)]));
    expect(
      byId(
        behind,
        ({ id }) => id,
        ({ amount }) => amount,
      ),
    ).toEqual(
      byId(
        balances,
        ({ employee }) => employee.id,
        ({ balance }) => balance,
      ),
    );
    expect((await report(`untaken-leave?on=${on}`)).total).toBe(sum(balances.map(({ balance }) => balance)));
  });

  it('says how much of it is booked, and leaves out leave from a later year’s days', async () => {
    const id = await company.hire({ department: 'Beach' });
    await company.take(id, '2027-02-01', '2027-02-05');
    await company.take(id, '2027-10-11', '2027-10-13');
    await company.take(id, '2028-07-03', '2028-07-04');
    const { totals } = await report('untaken-leave?department=Beach');
    expect(totals).toEqual({ untaken: 25, booked: 3, untakenPerPerson: 25, headcount: 1 });
  });
});

describe('the pipeline', () => {
  const since = 'from=2026-01-01';

  it('adds up each currency apart, exactly, by stage and by month', async () => {
    const { items } = ok(await company.get('sales', '/api/deal-totals'));
    const { currencies } = (await report(`pipeline?${since}`, 'sales')).choices;
    expect(currencies.length).toBeGreaterThan(1);
    for (const currency of currencies) {
      const byStage = await report(`pipeline?${since}&currency=${currency}`, 'sales');
      const byMonth = await report(`pipeline?${since}&currency=${currency}&by=month`, 'sales');
      for (const { stage, amount, count } of items.filter((item) => item.currency === currency)) {
        const row = byStage.rows.find(({ key }) => key === `stage:${stage}`);
        expect(row.values).toMatchObject({ amount, deals: count });
        expect(sum(byMonth.rows.map(({ values }) => Number(values[stage])))).toBe(Number(amount));
      }
    }
  });

  it('keeps open deals whatever their date, and opens those that have none', async () => {
    const [{ id }] = ok(await company.get('sales', '/api/companies')).items;
    const deal = { title: 'Undated', company: id, amount: { amount: '10.10', currency: 'CHF' } };
    ok(await company.post('sales', '/api/deals', deal));
    const query = 'by=month&currency=CHF&from=2099-01-01';
    const { rows, total } = await report(`pipeline?${query}`, 'finance');
    expect([total, rows.map(({ label }) => label)]).toEqual(['10.10', ['No close date']]);
    expect(await records(`pipeline/records?${query}&group=${rows[0].key}`, 'finance')).toMatchObject([
      { label: 'Undated', amount: '10.10' },
    ]);
    expect((await report('pipeline?from=2099-01-01', 'sales')).totals.won).toBe('0');
    expect((await report('pipeline?currency=JPY&by=month', 'sales')).rows).toEqual([]);
    expect((await get('sales', `pipeline/export?${query}&format=csv`)).text).toContain('10.10 CHF');
  });
});

describe('every report', () => {
  it('exports its table, with a formula as text', async () => {
    await company.hire({ department: '=1+1', hireDate: '2000-01-01', endDate: '2000-12-31' });
    const { text } = await get('hr', 'headcount/export?by=department&on=2000-06-01&format=csv');
    expect(text.trim().split(/\r?\n/)).toEqual(['Department,Headcount', "'=1+1,1", 'Overall,1']);
    for (const format of ['xlsx', 'pdf'])
      expect((await get('manager', `sickness/export?by=month&format=${format}`)).status).toBe(200);
  });

  it.each([
    ['employee', 'headcount', '403 forbidden'],
    ['clerk', 'sickness', '403 forbidden'],
    ['admin', 'sickness/records', '403 forbidden'],
    ['clerk', 'untaken-leave/export?format=csv', '403 forbidden'],
    ['hr', 'pipeline', '403 forbidden'],
    ['hr', 'constructor', '404 not_found'],
    ['hr', 'headcount?on=2027-02-30', '422 not_date'],
    ['hr', 'turnover?from=2027-02-02&on=2027-02-01', '422 period_reversed'],
    ['hr', 'turnover?from=1990-01-01', '422 too_many_months'],
    ['hr', 'untaken-leave?by=month', '422 not_choice'],
    ['hr', 'headcount/records?figure=sickDays', '422 not_choice'],
    ['hr', 'headcount/records?group=Berlin', '422 not_a_row'],
  ])('answers %s at %s with %s', async (user, path, expected) => {
    expect(refusal(await get(user, path))).toBe(expected);
  });
});

describe('HR of one office', () => {
  it('learns nothing of another from any report or card', async () => {
    const everythingSeen = async (user: string) => {
      const seen = [];
      for (const name of staffReports.keys())
        seen.push(
          await report(`${name}?by=department`, user),
          await records(`${name}/records?by=office`, user),
        );
      for (const name of [...topic.options, 'away']) seen.push(await home(name, user));
      return seen;
    };
    const [local, central] = [await everythingSeen('hr-istanbul'), await everythingSeen('hr')];
    const dates = { hireDate: '2027-09-08', probationEndDate: '2027-09-15', endDate: '2027-09-15' };
    const id = await company.hire({ department: 'Elsewhere', ...dates });
    await sick(id, '2027-09-09', '2027-09-14');

    expect(await everythingSeen('hr-istanbul')).toEqual(local);
    const changed = (await everythingSeen('hr')).map(
      (each, index) => !isDeepStrictEqual(each, central[index]),
    );
    // Central HR sees the person everywhere but in the days about to expire.
    expect(changed.filter((isChanged) => !isChanged)).toHaveLength(1);
    await change(id, { hireDate: '2002-01-01', endDate: '2002-12-31' });
  });
});

describe('the home page', () => {
  const labels = async (topic: string) => (await home(topic)).items.map(({ label }) => label);

  it('lists who starts, leaves or ends their probation soon', async () => {
    await company.hire({ name: 'Starts', hireDate: '2027-10-15' });
    await company.hire({ name: 'Starts later', hireDate: '2027-10-16' });
    await company.hire({ name: 'Passes', probationEndDate: '2027-09-30' });
    await company.hire({ name: 'Leaves first', probationEndDate: '2027-09-30', endDate: '2027-09-20' });
    expect(await labels('starters')).toEqual(['Starts']);
    expect(await labels('leavers')).toEqual(['Leaves first']);
    expect(await labels('probation-ends')).toEqual(['Passes']);
    await expect(company.hire({ probationEndDate: '2026-12-31' })).rejects.toThrow('probation_before_hire');
    expect(refusal(await company.get('manager', '/api/home/missing-certificates'))).toBe('403 forbidden');
  });

  it('holds HR’s change to their own probation for a colleague', async () => {
    const own = `/api/employees/${await app.employeeId(1003)}`;
    const { status, body } = await company.patch('hr', own, { probationEndDate: '2030-01-01' });
    expect([status, body.probationEndDate]).toEqual([202, null]);
  });

  it('misses a certificate once adjoining reports pass three days, until it is received', async () => {
    const id = await company.hire({ name: 'Coughs' });
    const missing = async () =>
      (await home('missing-certificates')).items
        .filter(({ label }) => label === 'Coughs')
        .map((item) => item.id);
    await sick(id, '2027-08-02', '2027-08-04');
    const first = await sick(id, '2027-08-09', '2027-08-10');
    expect(await missing()).toEqual([]);
    const second = await sick(id, '2027-08-11', '2027-08-12');
    expect(await missing()).toEqual([first, second]);
    ok(await company.patch('hr', `/api/leave-requests/${first}`, { certificateReceived: true }));
    expect(await missing()).toEqual([second]);
  });

  it('shows colleagues who is away, but neither why nor what still waits', async () => {
    const manager = await app.employeeId(1002);
    const [ill, asking, stranger] = [
      await company.hire({ name: 'Ill', manager }),
      await company.hire({ name: 'Asking', manager }),
      await company.hire({ name: 'Stranger' }),
    ];
    await company.take(ill, '2027-09-09', '2027-09-13');
    await sick(ill, '2027-09-14', '2027-09-15');
    await company.submit(asking, '2027-09-16', '2027-09-17');
    await company.take(stranger, '2027-09-17', '2027-09-24');
    const span = { startDate: '2027-09-13', endDate: '2027-09-15', startsAtNoon: false, endsAtNoon: false };
    expect(await home('away', 'employee')).toEqual({
      from: '2027-09-13',
      to: '2027-09-19',
      people: [{ id: ill, name: 'Ill', spans: [span] }],
      complete: true,
    });
    expect((await home('away')).people.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Ill', 'Stranger']),
    );
  });

  it('pages through the days that the balances say will expire', async () => {
    company.goTo('2027-01-11');
    const { items } = ok(await company.get('hr', '/api/leave/balances?on=2027-01-11'));
    const expected = items.flatMap(({ employee, expiring }) =>
      expiring.map(({ days, lastDay }) => `${employee.id} ${lastDay} ${days}`),
    );
    expect(expected.length).toBeGreaterThan(7);
    const listed = [];
    for (let cursor = '0'; cursor;) {
      const page = await home(`expiring-days?limit=7&cursor=${cursor}`);
      listed.push(...page.items.map(({ id, date, days }) => `${id} ${date} ${days}`));
      cursor = page.nextCursor;
    }
    expect(listed.sort()).toEqual(expected.sort());
  });
});
