import { GrantYear } from '../../apps/server/src/leave/ledger/grant-year.job.js';
import { seeded } from '../faults/seeded.js';
import { Company, ok, refusal } from '../leave/company.js';
import { findInDatabase } from '../privacy/find-in-database.js';
import { useApp } from '../support/app.js';
import { csv } from './uploads.js';

const app = useApp();
const company = new Company(app);

beforeAll(async () => {
  company.goTo('2027-01-11');
  await company.run(GrantYear);
});

async function upsert(user: string, resource: string, ...lines: string[]): Promise<string> {
  const body = { csv: csv(...lines), options: { mode: 'upsert' } };
  const result = ok(await company.post(user, `/api/${resource}/import`, body));
  expect(result.errors).toEqual([]);
  return result.importId;
}

const bulk = async (user: string, resource: string, ids: string[], values: object): Promise<string> =>
  ok(await company.post(user, `/api/${resource}/bulk`, { action: 'update', ids, values })).importId;
const tryUndo = (user: string, id: string, step = '') =>
  company.post(user, `/_keelson/imports/${id}/undo${step}`);
const listed = async (user: string, id: string) =>
  ok(await company.get(user, '/_keelson/imports')).items.find((each) => each.id === id);
const person = async (staffNumber: string) =>
  (await app.sql('SELECT * FROM employee WHERE staff_number = $1', [staffNumber]))[0];
const keptOf = ({ kept }) => kept.map(({ label, code, fields }) => [label, code, ...fields].join(' ')).sort();

/** Previews first, and expects the undo to do what the preview said. */
async function undo(user: string, id: string) {
  const preview = ok(await tryUndo(user, id, '/preview'));
  expect(ok(await tryUndo(user, id))).toEqual(preview);
  return preview;
}

/** All that an import can reach, without versions. The ledger only grows, so it is compared by its sums. */
async function everything() {
  const tables = `employee employment_term leave_request holiday opening_balance office past_office company contact`;
  const state = {};
  for (const table of tables.split(' '))
    state[table] = await app.sql(`SELECT (to_jsonb(t) - 'version')::text AS row FROM ${table} t ORDER BY 1`);
  const ledger = await app.sql(`
    SELECT employee_id, year, date, round(sum(days)::numeric, 4) AS days FROM leave_entry
    GROUP BY 1, 2, 3 HAVING round(sum(days)::numeric, 4) <> 0 ORDER BY 1, 2, 3`);
  return { ...state, ledger };
}

const STAFF = 'staffNumber,name,office,hireDate,manager';

describe('the history', () => {
  it('lists who imported which file, to those who could have', async () => {
    const file = Buffer.from(csv('name', 'Listed Ltd', ' ,x'));
    const sales = await company.as('sales');
    const preview = ok(await sales.post('/api/companies/import/preview').attach('file', file, 'a.csv'));
    expect(preview.importId).toBeUndefined();
    const { importId } = ok(await sales.post('/api/companies/import').attach('file', file, 'müşteriler.csv'));

    expect(await listed('admin', importId)).toMatchObject({
      ...{ kind: 'import', resource: 'companies', user: 'sales', fileName: 'müşteriler.csv' },
      ...{ created: 1, failed: 1, undoableUntil: expect.stringMatching(/^2027-02-10/), undoneAt: null },
    });
    expect(await listed('finance', importId)).toBeUndefined();
    for (const step of ['', '/preview'])
      expect(refusal(await tryUndo('finance', importId, step))).toBe('404 not_found');
    expect(refusal(await tryUndo('admin', 'nonsense'))).toBe('404 not_found');

    expect(await undo('admin', importId)).toMatchObject({ undone: 1, kept: [] });
    expect(await listed('sales', importId)).toMatchObject({
      undoableUntil: null,
      undoneAt: expect.any(String),
    });
    expect(refusal(await tryUndo('admin', importId))).toBe('409 already_undone');
    const entries = await app.sql(
      `SELECT kind, user_name, details FROM keelson_audit_entries WHERE action = 'undo' AND ok ORDER BY id`,
    );
    expect(entries).toEqual([
      { kind: 'delete', user_name: 'admin', details: null },
      { kind: 'action', user_name: 'admin', details: { importId, undone: 1, kept: 0 } },
    ]);
  });

  it('hides a bulk change from someone who sees only some of the records', async () => {
    const { id } = ok(await company.draft(await company.hire(), '2027-03-01', '2027-03-02'));
    const importId = await bulk('hr', 'leave-requests', [id], { note: 'Moved' });
    expect(await listed('hr2', importId)).toMatchObject({ kind: 'bulk', updated: 1 });
    expect(await listed('employee', importId)).toBeUndefined();
    expect(refusal(await tryUndo('employee', importId))).toBe('404 not_found');
  });
});

describe('what stays', () => {
  it('keeps a field that someone has changed since, and restores the others', async () => {
    const id = await company.hire({
      staffNumber: 'K1',
      name: 'Kim',
      jobTitle: 'Cook',
      department: 'Kitchen',
    });
    const importId = await upsert(
      'hr',
      'employees',
      'staffNumber,name,jobTitle,department',
      'K1,Kimberly,Chef,Dining',
    );
    ok(await company.patch('hr2', `/api/employees/${id}`, { jobTitle: 'Head chef' }));
    const result = await undo('hr', importId);
    expect(result).toMatchObject({
      undone: 1,
      kept: [{ record: id, why: 'Someone has since changed: Job title.' }],
    });
    expect(await person('K1')).toMatchObject({ name: 'Kim', job_title: 'Head chef', department: 'Kitchen' });
  });

  it('keeps new records that were edited, added to or held, and their managers', async () => {
    const names = ['Boss', 'Edited', 'Away', 'Adjusted', 'Planned', 'Held', 'Plain', 'Lead'];
    const rows = names.map(
      (name) => `S-${name},${name},Berlin,2026-01-01,${name === 'Held' ? 'S-Boss' : ''}`,
    );
    const importId = await upsert('admin', 'employees', STAFF, ...rows);
    const id = async (name: string) => (await person(`S-${name}`)).id;
    ok(await company.patch('hr', `/api/employees/${await id('Edited')}`, { email: 'edited@example.com' }));
    const draft = ok(await company.draft(await id('Away'), '2027-03-01', '2027-03-02'));
    ok(
      await company.post('hr', `/api/employees/${await id('Adjusted')}/leave-adjustments`, {
        days: 2,
        reason: 'Overtime',
      }),
    );
    ok(
      await company.patch('hr', `/api/employees/${await id('Planned')}`, {
        jobTitle: 'Next',
        effectiveOn: '2027-09-01',
      }),
    );
    ok(
      await company.post('privacy', `/_keelson/privacy/employees/${await id('Held')}/hold`, {
        reason: 'A dispute',
      }),
    );
    await company.hire({ manager: await id('Lead') });

    const result = await undo('admin', importId);
    expect([result.undone, keptOf(result)]).toEqual([
      1,
      [
        'Adjusted depended_on',
        'Away depended_on',
        'Boss depended_on',
        'Edited changed_since',
        'Held legal_hold',
        'Lead depended_on',
        'Planned depended_on',
      ],
    ]);
    expect(await person('S-Plain')).toBeUndefined();

    ok(await (await company.as('hr')).delete(`/api/leave-requests/${draft.id}`));
    expect((await undo('admin', importId)).undone).toBe(1);
    expect(await person('S-Away')).toBeUndefined();
  });

  it('keeps a contact whose activity a cascade would delete, and those of another owner', async () => {
    const importId = await upsert('sales', 'contacts', 'name,company', 'Called Once,', 'Never Called,');
    const [{ id }] = await app.sql(`SELECT id FROM contact WHERE name = 'Called Once'`);
    ok(await company.post('sales', '/api/activities', { kind: 'call', subject: 'Hello', contact: id }));
    expect(keptOf(await undo('sales', importId))).toEqual(['Called Once depended_on']);

    const leads = await upsert('sales-lead', 'contacts', 'name,company', 'Of The Lead,');
    expect(keptOf(await undo('sales', leads))).toEqual(['Of The Lead not_allowed']);
  });

  it('restores a masked value only for someone who may reveal it, and never shows it', async () => {
    await company.hire({ staffNumber: 'M1', name: 'Mo', nationalId: 'OLD-55501234' });
    const importId = await upsert(
      'hr',
      'employees',
      'staffNumber,nationalId,salary',
      'M1,NEW-55509999,4000 EUR',
    );
    const byAdmin = await undo('admin', importId);
    expect(keptOf(byAdmin)).toEqual(['Mo masked nationalId']);
    expect(await person('M1')).toMatchObject({ national_id: 'NEW-55509999', salary: null });
    const byHr = await undo('hr', importId);
    expect(await person('M1')).toMatchObject({ national_id: 'OLD-55501234' });
    expect(JSON.stringify([byAdmin, byHr, await listed('hr', importId)])).not.toContain('5550');
  });
});

describe('a second person', () => {
  const waiting = () =>
    app.sql(`SELECT id, resource FROM change_request WHERE state = 'submitted' AND reason <> 'proposal'`);
  const decide = (id: string, move: string) =>
    company.post('hr2', `/api/change-requests/${id}/transitions/${move}`, { comment: 'Checked' });

  it('has to approve the undoing of a change to one’s own terms', async () => {
    const before = await person('1003');
    const importId = await upsert('hr2', 'employees', 'staffNumber,salary,jobTitle', '1003,1 EUR,Intern');
    expect(keptOf(await undo('hr', importId))).toEqual([`${before.name} held salary`]);
    expect(await person('1003')).toMatchObject({ job_title: before.job_title, salary: { amount: '1.00' } });
    const [request, ...others] = await waiting();
    expect(others).toEqual([]);
    ok(await decide(request.id, 'approve'));
    expect((await person('1003')).salary).toEqual(before.salary);
  });

  it('has to approve the deletion of one’s own opening balance, and one’s own leave stays', async () => {
    const balance = await upsert('hr2', 'opening-balances', 'employee,asOf,days', '1003,2027-01-01,1');
    expect(await undo('hr', balance)).toMatchObject({ undone: 0, kept: [{ code: 'held' }] });
    const [request] = await waiting();
    ok(await decide(request.id, 'reject'));
    expect((await undo('hr2', balance)).undone).toBe(1);

    const leave = await upsert(
      'hr2',
      'leave-requests',
      'employee,type,startDate,endDate',
      '1003,annual,2027-08-02,2027-08-03',
    );
    expect(await undo('hr', leave)).toMatchObject({ undone: 0, kept: [{ code: 'own_leave' }] });
  });

  it('is no longer asked about an import that was undone', async () => {
    const importId = await upsert('hr', 'employees', 'staffNumber,salary', '1003,999999 EUR');
    expect(await waiting()).toHaveLength(1);
    expect(await undo('hr', importId)).toMatchObject({ undone: 0, withdrawn: 1, kept: [] });
    expect(await waiting()).toEqual([]);
  });
});

it('takes a dated bulk change out of the history, around a later change to another field', async () => {
  const id = await company.hire({ hireDate: '2025-01-01', jobTitle: 'Clerk' });
  const istanbul = await company.office('Istanbul');
  const left = await company.left(id);
  const importId = await bulk('hr', 'employees', [id], { office: istanbul, effectiveOn: '2027-07-01' });
  expect(await company.left(id)).not.toBe(left);
  ok(await company.patch('hr', `/api/employees/${id}`, { jobTitle: 'Senior', effectiveOn: '2027-10-01' }));

  expect(await undo('hr', importId)).toMatchObject({ undone: 1, kept: [] });
  const terms = await app.sql(
    'SELECT effective_on, office_id, job_title FROM employment_term WHERE employee_id = $1 ORDER BY 1',
    [id],
  );
  const berlin = await company.office('Berlin');
  expect(terms).toEqual([
    { effective_on: '2027-10-01', office_id: berlin, job_title: 'Senior' },
    { effective_on: null, office_id: berlin, job_title: 'Clerk' },
  ]);
  expect(await company.left(id)).toBe(left);
});

it('lets an erasure reach the old values, and brings none of them back', async () => {
  const id = await company.hire({ staffNumber: 'E1', name: 'Erika Vergessen', notes: 'Zebrafinch' });
  await company.hire({ staffNumber: 'E2', notes: 'Ask erika@old.example' });
  ok(await company.patch('hr', `/api/employees/${id}`, { email: 'erika@old.example' }));
  const importId = await upsert('hr', 'employees', 'staffNumber,notes', 'E1,None', 'E2,None');
  expect(await findInDatabase(app, 'Zebrafinch')).not.toEqual([]);

  ok(await company.post('privacy', `/_keelson/privacy/employees/${id}/erase`));
  for (const text of ['Zebrafinch', 'erika@old.example']) expect(await findInDatabase(app, text)).toEqual([]);
  expect(await undo('hr', importId)).toMatchObject({
    undone: 0,
    kept: [{ code: 'erased' }, { code: 'erased' }],
  });
});

describe('any run of imports, undone in reverse on a later day', () => {
  const people = ['P0', 'P1', 'P2', 'P3'];

  beforeAll(async () => {
    for (const staffNumber of people)
      await company.hire({ staffNumber, hireDate: '2024-03-01', jobTitle: 'First' });
    const [first, second] = [(await person('P0')).id, (await person('P1')).id];
    ok(
      await company.patch('hr', `/api/employees/${first}`, {
        department: 'Later',
        effectiveOn: '2027-11-01',
      }),
    );
    await company.take(second, '2027-05-03', '2027-05-14');
    await company.submit(second, '2027-01-04', '2027-01-05', { type: 'sick' });
  });

  it.each([1, 2, 3])('leaves the records, terms and balances as they were (seed %i)', async (seed) => {
    const random = seeded(seed);
    const pick = <Item>(...items: Item[]): Item => items[random(items.length)]!;
    const some = <Item>(items: Item[]): Item[] => items.filter((_, at) => at === 1 || random(5) < 3);
    const idsOf = (numbers: string[]) => Promise.all(numbers.map((each) => app.employeeId(each)));
    const steps: ((n: number) => Promise<string>)[] = [
      (n) =>
        upsert(
          'hr',
          'employees',
          `${STAFF},jobTitle,salary,iban,birthDate`,
          `N${n},New ${n},Berlin,2026-06-01,P0,,,,`,
          `O${n},Other ${n},Istanbul,2027-02-01,N${n},,3000 TRY,,`,
          ...some(people.slice(1)).map((each) =>
            [
              each,
              pick('', `Renamed ${n}`),
              pick('', 'Berlin', 'Istanbul'),
              pick('', '2023-05-01'),
              pick('', 'P0', `N${n}`),
              pick('', 'First', `Title ${n}`),
              pick('', `${n + 1}000 EUR`),
              pick('', 'DE89370400440532013000'),
              pick('', '1970-02-03'),
            ].join(),
          ),
        ),
      (n) =>
        upsert(
          'hr',
          'leave-requests',
          'employee,type,startDate,endDate,note',
          `P1,sick,2027-01-04,2027-01-05,Note ${n}`,
          ...some(people).map(
            (each) =>
              `${each},annual,2027-${10 + (n % 3)}-${n < 3 ? 10 : 20},2027-${10 + (n % 3)}-${n < 3 ? 13 : 23},`,
          ),
        ),
      (n) =>
        upsert(
          'hr',
          'opening-balances',
          'employee,asOf,days',
          ...some(people).map((each) => `${each},2027-01-01,${20 + n}`),
        ),
      (n) =>
        upsert(
          'hr',
          'holidays',
          'office,date,name',
          ...['Berlin', 'Istanbul'].map((office) => `${office},2027-05-${pick(10, 11)},Day ${n}`),
        ),
      (n) => upsert('sales', 'companies', 'name,city', `Firm ${pick(1, 2)},City ${n}`),
      (n) => upsert('sales', 'contacts', 'name,company,phone', `Caller ${pick(1, 2)},,+49 30 555010${n}`),
      async (n) =>
        bulk('hr', 'employees', await idsOf(some(people)), {
          department: `Team ${n}`,
          workWeek: ['mon', 'tue', 'wed'],
          ...pick({}, { effectiveOn: pick('2026-04-01', '2027-06-01') }),
        }),
      async (n) =>
        bulk('hr', 'offices', [await company.office('Istanbul')], {
          workWeek: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'].slice(n % 2, 6 - (n >> 1)).concat('sun'),
        }),
    ];
    let day = seed * 7 + 3;
    const nextDay = () => company.goTo(`2027-01-${(day += pick(0, 1))}`);
    company.goTo(`2027-01-${++day}`);

    const before = await everything();
    const made: [user: string, id: string][] = [];
    for (let n = 0; n < 6; n++) {
      const step = n % 3 === 0 ? 0 : (seed * 4 + n) % steps.length;
      made.push([step === 4 || step === 5 ? 'sales' : 'hr', await steps[step]!(n)]);
      nextDay();
    }
    expect(await everything()).not.toEqual(before);
    for (const [user, id] of made.reverse()) expect(ok(await tryUndo(user, id)).kept).toEqual([]);
    expect(await everything()).toEqual(before);
  });
});

it('deletes the old values after 30 days, and keeps the line in the history', async () => {
  company.goTo('2027-02-01');
  await company.hire({ staffNumber: 'X1', notes: 'Kingfisher' });
  const importId = await upsert('hr', 'employees', 'staffNumber,notes', 'X1,None');
  company.goTo('2027-03-02');
  expect(ok(await tryUndo('hr', importId, '/preview')).undone).toBe(1);
  company.goTo('2027-03-04');
  expect(refusal(await tryUndo('hr', importId))).toBe('409 undo_expired');
  expect(await listed('hr', importId)).toMatchObject({ updated: 1, undoableUntil: null });
  expect(await findInDatabase(app, 'Kingfisher')).toEqual([]);
});
