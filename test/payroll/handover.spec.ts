import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
const [IBAN, NEW_IBAN] = ['DE02120300000000202051', 'DE89370400440532013000'];
const euros = (amount: number) => ({ amount: `${amount}.00`, currency: 'EUR' });

let opened = 0;

/** An office of its own, with Berlin's policy and no holidays. */
async function newOffice() {
  company.goTo('2027-03-25');
  const name = `Office ${++opened}`;
  const { policy } = ok(await company.get('hr', `/api/offices/${await company.office('Berlin')}`));
  const office: string = ok(await company.post('hr', '/api/offices', { name, policy: policy.id })).id;
  const view = async (month: string, user = 'hr') =>
    ok(await company.get(user, `/api/payroll/handover?office=${office}&month=${month}`));
  const act = (action: string, month: string, user = 'hr') =>
    company.post(user, `/api/payroll/handover/${action}`, { office, month });
  const filePath = (month: string, format = 'csv') =>
    `/api/payroll/handover/file?office=${office}&month=${month}&format=${format}`;
  return {
    id: office,
    view,
    act,
    filePath,
    hire: (more = {}) =>
      company.hire({
        office: name,
        hireDate: '2026-01-01',
        salary: euros(4000),
        iban: IBAN,
        jobTitle: 'Clerk',
        ...more,
      }),
    close: async (month: string) => ok(await act('close', month)),
    lines: async (month: string) => (await view(month)).items.map(inWords),
    async file(month: string, user = 'hr'): Promise<string> {
      const response = await company.get(user, filePath(month));
      ok(response);
      return response.text;
    },
  };
}

function inWords({ correction, withdrawn, kind, transfer, type, startDate, endDate, days, ...values }) {
  const fields = ['jobTitle', 'workWeek', 'salary', 'iban'].filter((name) => name in values);
  const parts = [correction && 'correction', withdrawn && 'withdrawn', type ?? kind, transfer && 'transfer'];
  return [...parts, startDate, endDate, days, ...fields].filter(Boolean).join(' ');
}

const change = async (id: string, values: object) =>
  ok(await company.patch('hr', `/api/employees/${id}`, values));
const sick = (id: string, from: string, to: string) => company.submit(id, from, to, { type: 'sick' });

it('lists a month’s absences, starters, leavers, terms, bank details and payouts', async () => {
  const office = await newOffice();
  const [stays, leaves] = [await office.hire(), await office.hire()];
  await office.close('2027-02');
  await company.take(stays, '2027-03-29', '2027-04-02');
  await change(stays, { salary: euros(4200), effectiveOn: '2027-03-01' });
  await change(stays, { jobTitle: 'Later', effectiveOn: '2027-04-01' });
  await change(stays, { iban: NEW_IBAN, name: 'New Name' });
  await change(leaves, { endDate: '2027-03-31' });
  const starter = await office.hire({ hireDate: '2027-03-15', iban: null });
  const [payout] = await company.payroll(leaves, '2027-03');

  expect(await office.lines('2027-03')).toEqual([
    'person',
    'bank iban',
    'terms 2027-03-01 salary',
    'annual 2027-03-29 2027-03-31 3',
    'leaver 2027-03-31',
    `payout 2027-03-31 ${payout.days}`,
    'starter 2027-03-15',
    'terms 2027-03-15 jobTitle workWeek salary',
  ]);
  const march = await office.view('2027-03');
  expect(march).toMatchObject({ headcount: 3, incomplete: [{ id: starter }], closed: null, mayClose: true });
  const path = `/api/payroll/handover?office=${office.id}&month=2027-03`;
  for (const text of [JSON.stringify(march), (await (await app.bearer('hr')).get(path)).text])
    expect(text).not.toMatch(/4200\.00|DE89/);

  await office.close('2027-03');
  expect(await office.lines('2027-04')).toEqual([
    'terms 2027-04-01 jobTitle',
    'annual 2027-04-01 2027-04-02 2',
  ]);
  expect((await office.view('2027-04')).headcount).toBe(2);
});

it('freezes a closed month, and puts each later correction into the next one, once', async () => {
  const office = await newOffice();
  const person = await office.hire();
  await company.take(person, '2027-03-08', '2027-03-12');
  await office.close('2027-03');
  const [lines, file] = [await office.lines('2027-03'), await office.file('2027-03')];

  company.goTo('2027-04-20');
  await sick(person, '2027-03-10', '2027-03-11');
  await change(person, { salary: euros(4500), effectiveOn: '2027-02-01' });
  await change(person, { iban: NEW_IBAN });
  expect([await office.lines('2027-03'), await office.file('2027-03')]).toEqual([lines, file]);

  const april = [
    'bank iban',
    'correction terms 2027-02-01 salary',
    'correction withdrawn annual 2027-03-10 2027-03-11 -2',
    'correction sick 2027-03-10 2027-03-11 2',
  ];
  expect(await office.lines('2027-04')).toEqual(april);
  expect(await office.lines('2027-05')).toEqual([]);
  await office.close('2027-04');
  expect([await office.lines('2027-04'), await office.lines('2027-05')]).toEqual([april, []]);
  expect(await office.file('2027-04')).toMatch(new RegExp(`Pay,.*4500.00 EUR,${NEW_IBAN}`));
});

it('withdraws what was handed over by mistake, and hands over only a payout’s difference', async () => {
  const office = await newOffice();
  const [stays, leaves] = [
    await office.hire({ endDate: '2027-03-31' }),
    await office.hire({ endDate: '2027-03-31' }),
  ];
  const [{ days }] = await company.payroll(stays, '2027-03');
  await office.close('2027-03');
  await change(stays, { endDate: null });
  await company.take(leaves, '2027-03-30', '2027-03-31');
  expect(await office.lines('2027-04')).toEqual([
    'correction withdrawn leaver 2027-03-31',
    `correction withdrawn payout 2027-03-31 ${-days}`,
    'correction annual 2027-03-30 2027-03-31 2',
    'correction payout 2027-03-31 -2',
  ]);
});

it('adds up to the absences as they end up, whenever they were entered', async () => {
  const office = await newOffice();
  const person = await office.hire();
  await company.submit(person, '2027-03-22', null as never, { type: 'sick' });
  await office.close('2027-03');
  company.goTo('2027-04-06');
  const [{ requestId }] = await company.payroll(person, '2027-04');
  ok(await company.patch('hr', `/api/leave-requests/${requestId}`, { endDate: '2027-04-05' }));
  const leave = await company.take(person, '2027-04-26', '2027-05-04');
  await office.close('2027-04');
  company.goTo('2027-05-20');
  ok(await company.move('hr', leave, 'cancel', { comment: 'Worked after all' }));

  const months = ['2027-03', '2027-04', '2027-05'];
  const total = (rows) => rows.flat().reduce((sum, { days }) => sum + days, 0);
  const handed = await Promise.all(months.map(async (month) => (await office.view(month)).items));
  expect(handed.map(total)).toEqual([4, 12, -5]);
  expect(total(handed)).toBe(total(await Promise.all(months.map((month) => company.payroll(person, month)))));
});

it('hands a move over to both offices, and later bank details only to the new one', async () => {
  const [from, to] = [await newOffice(), await newOffice()];
  const person = await from.hire();
  for (const office of [from, to]) await office.close('2027-02');
  await change(person, { office: to.id, effectiveOn: '2027-03-15' });
  expect(await from.lines('2027-03')).toEqual(['leaver transfer 2027-03-14']);
  expect(await to.lines('2027-03')).toContain('starter transfer 2027-03-15');
  for (const office of [from, to]) await office.close('2027-03');
  await change(person, { iban: NEW_IBAN });
  expect([await from.lines('2027-04'), await to.lines('2027-04')]).toEqual([[], ['bank iban']]);
});

it('closes months in order, once however often it is asked, and reopens one until its file has left', async () => {
  const office = await newOffice();
  await office.hire();
  expect(refusal(await office.act('close', '2027-04'))).toBe('409 month_not_begun');
  expect(refusal(await company.get('hr', office.filePath('2027-01')))).toBe('409 month_open');
  await Promise.all([
    office.close('2027-01'),
    office.close('2027-01'),
    office.act('close', '2027-01', 'hr2').then(ok),
  ]);
  expect(await app.sql('SELECT FROM payroll_handover WHERE office_id = $1', [office.id])).toHaveLength(1);
  for (const month of ['2026-12', '2027-03'])
    expect(refusal(await office.act('close', month))).toBe('409 month_out_of_turn');

  await office.close('2027-02');
  expect(refusal(await office.act('reopen', '2027-01'))).toBe('409 month_handed_over');
  ok(await office.act('reopen', '2027-02'));
  expect((await office.view('2027-02')).closed).toBeNull();
  await office.file('2027-01');
  expect(refusal(await office.act('reopen', '2027-01'))).toBe('409 month_handed_over');
});

describe('the file', () => {
  it('needs its permission and a fresh sign-in, and is a reveal for each person', async () => {
    const office = await newOffice();
    const people = [await office.hire(), await office.hire({ name: '=1+1' })];
    await office.close('2027-03');
    for (const user of ['clerk', 'admin', 'manager', 'privacy']) {
      expect(refusal(await company.get(user, office.filePath('2027-03')))).toBe('403 forbidden');
      expect(refusal(await office.act('close', '2027-03', user))).toBe('403 forbidden');
    }
    expect(refusal(await (await app.bearer('hr')).get(office.filePath('2027-03')))).toBe(
      '401 reauth_required',
    );
    const reveals = (id: string) =>
      app.sql(`SELECT revealed FROM keelson_audit_entries WHERE kind = 'reveal' AND record = $1`, [id]);
    expect(await reveals(people[0])).toEqual([]);

    const file = await office.file('2027-03');
    expect(file.match(new RegExp(`4000.00 EUR,${IBAN}`, 'g'))).toHaveLength(2);
    expect(file).not.toMatch(/,=1\+1/);
    for (const id of people) expect(await reveals(id)).toEqual([{ revealed: ['salary', 'iban'] }]);
    const { items } = ok(await company.get('privacy', `/_keelson/privacy/employees/${people[0]}/access`));
    expect(items).toContainEqual(expect.objectContaining({ kind: 'reveal', user: 'hr' }));
    for (const format of ['xlsx', 'pdf']) ok(await company.get('hr', office.filePath('2027-03', format)));
  });

  it('is stored encrypted, is in the person’s data file, and goes with their erasure', async () => {
    const office = await newOffice();
    const [person, other] = [
      await office.hire({ name: 'Erased Later', iban: NEW_IBAN, salary: euros(4321) }),
      await office.hire(),
    ];
    await office.close('2027-03');
    await change(person, { iban: IBAN });
    const stored = JSON.stringify(
      await app.storedSql('SELECT * FROM payroll_entry WHERE employee_id = $1', [person]),
    );
    expect(stored).toContain('$k1$');
    expect(stored).not.toMatch(/4321\.00|DE8937|Erased Later/);
    expect((await (await company.as('hr')).delete(`/api/employees/${other}`)).status).toBe(409);

    const desk = `/_keelson/privacy/employees/${person}`;
    expect((await company.get('privacy', `${desk}/export`)).text).toContain(NEW_IBAN);
    ok(await company.post('privacy', `${desk}/erase`));
    expect(await app.sql('SELECT FROM payroll_entry WHERE employee_id = $1', [person])).toEqual([]);
    expect(await office.file('2027-03')).not.toContain('Erased Later');
    expect(await office.view('2027-04')).toMatchObject({ headcount: 1, items: [] });
  });
});

it('keeps HR that is limited to an office to that office, and to the people who work there now', async () => {
  const [own, other] = [await newOffice(), await newOffice()];
  const [, moved] = [await own.hire(), await own.hire({ salary: euros(4777) })];
  await app.sql(
    `INSERT INTO app_user (name, display_name, roles, offices) VALUES ('local', 'Local', '{hr}', $1)`,
    [[own.id]],
  );
  await change(moved, { office: other.id, effectiveOn: '2027-03-15' });

  expect(ok(await company.get('local', '/api/payroll/offices')).items).toMatchObject([{ id: own.id }]);
  await other.close('2027-03');
  for (const path of [other.filePath('2027-03'), `/api/payroll/handover?office=${other.id}&month=2027-03`])
    expect(refusal(await company.get('local', path))).toBe('404 not_found');
  for (const action of ['close', 'reopen'])
    expect(refusal(await other.act(action, '2027-03', 'local'))).toBe('404 not_found');

  ok(await own.act('close', '2027-03', 'local'));
  expect(await own.view('2027-03', 'local')).toMatchObject({ headcount: 1, withheld: 1, items: [] });
  expect(await own.file('2027-03', 'local')).not.toContain('4777');
  expect(await own.file('2027-03', 'local')).toMatch(/Incomplete.*: 1,/);
  expect(await own.file('2027-03')).not.toContain('Incomplete');
  expect(await own.file('2027-03')).toContain('4777');
});
