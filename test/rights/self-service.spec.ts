import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
const ids: Record<string, string> = {};
const path = (user: string) => `/api/employees/${ids[user]}`;
const IBAN = 'DE89370400440532013000';
const raise = { amount: '7654.00', currency: 'EUR' };

beforeEach(() => company.goTo('2027-01-11'));
beforeAll(async () => {
  const numbers = { employee: 1001, manager: 1002, hr: 1003, hr2: 1004, clerk: 1005, sales: 1006 };
  for (const [user, number] of Object.entries(numbers)) ids[user] = await app.employeeId(number);
});

const stored = async (user: string) =>
  (await app.sql('SELECT * FROM employee WHERE id = $1', [ids[user]]))[0];
const draft = (user: string, body: object) => company.post(user, '/api/change-requests', body);
const move = (user: string, id: string, name: string) =>
  company.post(user, `/api/change-requests/${id}/transitions/${name}`, { comment: 'Checked' });
const reveal = (user: string, resource: string, id: string, field: string) =>
  company.post(user, '/_keelson/reveal', { resource, id, field });

async function ask(user: string, body: object): Promise<string> {
  const { id, state } = ok(await draft(user, body));
  expect([state, ok(await move(user, id, 'submit')).state]).toEqual(['draft', 'submitted']);
  return id;
}

describe('one’s own record', () => {
  it('reveals its masked values, but not HR’s notes or a colleague’s', async () => {
    ok(await company.patch('hr', path('employee'), { notes: 'For HR alone' }));
    const own = await stored('employee');
    for (const [field, value] of Object.entries({
      iban: own.iban,
      salary: own.salary,
      nationalId: own.national_id,
    }))
      expect(ok(await reveal('employee', 'employees', ids.employee, field))).toEqual({ value });
    expect(refusal(await reveal('employee', 'employees', ids.employee, 'notes'))).toBe('403 forbidden');
    expect(refusal(await reveal('manager', 'employees', ids.employee, 'salary'))).toBe('403 forbidden');
    expect((await (await app.bearer('employee')).get(path('employee'))).text).not.toContain('For HR alone');
  });

  it('takes contact details at once, and no terms', async () => {
    const contact = { phone: '+49 30 1', address: 'Elsewhere 1', emergencyContact: 'A friend' };
    expect(ok(await company.patch('employee', path('employee'), contact))).toMatchObject(contact);
    const before = await stored('employee');
    for (const values of [
      { salary: raise },
      { jobTitle: 'Boss' },
      { email: 'x@example.com' },
      { notes: 'Fine' },
    ])
      expect((await company.patch('employee', path('employee'), { phone: '2', ...values })).status).toBe(403);
    expect((await company.patch('manager', path('employee'), { phone: '2' })).status).toBe(403);
    expect(await stored('employee')).toEqual(before);
  });

  it.each(['employee', 'clerk', 'hr'])(
    'makes the %s’s new name wait for someone else in HR',
    async (user) => {
      const response = await company.patch(user, path(user), { name: `New ${user}`, phone: '3' });
      expect([response.status, response.body.phone]).toEqual([202, '3']);
      const { id } = response.body._held;
      for (const other of [user, 'manager', 'admin'])
        expect((await move(other, id, 'approve')).ok).toBe(false);
      expect((await stored(user)).name).not.toBe(`New ${user}`);
      ok(await move('hr2', id, 'approve'));
      expect((await stored(user)).name).toBe(`New ${user}`);
    },
  );

  it('is open to someone in HR who acts only for another office', async () => {
    ids.remote = await company.hire();
    await app.sql(
      `INSERT INTO app_user (name, display_name, employee_id, roles, offices) VALUES ('remote', 'Remote', $1, '{hr}', $2)`,
      [ids.remote, [await company.office('Istanbul')]],
    );
    expect(ok(await company.patch('remote', path('remote'), { phone: '5' })).phone).toBe('5');
    expect(refusal(await company.patch('remote', path('remote'), { jobTitle: 'Boss' }))).toBe(
      '403 not_changeable',
    );
    const { id } = ok(await company.patch('remote', path('remote'), { iban: IBAN }))._held;
    expect((await move('hr-istanbul', id, 'approve')).status).toBe(404);
    ok(await move('hr', id, 'approve'));
  });

  it('asks for a fresh sign-in for a name or an IBAN, on every path', async () => {
    const { id } = ok(await draft('sales', { values: { name: 'Late' } }));
    // A demo sign-in is always fresh, and a token never is.
    const [stale, staleHr] = [await app.bearer('sales'), await app.bearer('hr')];
    const save = async (values: object) =>
      stale.patch(path('sales')).send({ version: (await stored('sales')).version, ...values });
    for (const values of [{ name: 'Other' }, { iban: IBAN }]) {
      expect(refusal(await stale.post('/api/change-requests').send({ values }))).toBe('401 reauth_required');
      expect(refusal(await save(values))).toBe('401 reauth_required');
    }
    const submitted = await stale.post(`/api/change-requests/${id}/transitions/submit`).send({});
    expect(refusal(submitted)).toBe('401 reauth_required');
    ok(await save({ phone: '4' }));

    const csv = 'staffNumber,name\n1003,Mine\n1012,Theirs';
    const result = ok(await staleHr.post('/api/employees/import').send({ csv, options: { mode: 'upsert' } }));
    expect(result).toMatchObject({ updated: 1, failed: 1 });
    expect(JSON.stringify(result)).toContain('needs_fresh_sign_in');
  });
});

describe('a new IBAN', () => {
  it('is announced, stays masked and encrypted while it waits, and is saved once approved', async () => {
    const { email, private_email, iban } = await stored('employee');
    let id = '';
    const announced = await company.mailOf(
      async () => (id = await ask('employee', { values: { iban: IBAN } })),
    );
    expect(announced.map(({ recipient }) => recipient)).toEqual([email, private_email]);
    expect(announced[0].body).toContain('•••• 3000');
    expect((await stored('employee')).iban).toBe(iban);

    const pages = [
      await company.get('hr', '/_keelson/inbox'),
      await company.get('hr', `/api/change-requests/${id}`),
      await company.get('privacy', '/_keelson/audit'),
    ];
    const dump = await app.storedSql(
      'SELECT r::text FROM change_request r UNION ALL SELECT e::text FROM keelson_audit_entries e',
    );
    expect(JSON.stringify([pages.map(ok), dump, announced])).not.toContain(IBAN);
    expect(ok(await reveal('hr', 'change-requests', id, 'iban')).value).toBe(IBAN);
    expect((await reveal('manager', 'change-requests', id, 'iban')).status).toBe(404);

    const told = await company.mailOf(async () => ok(await move('hr', id, 'approve')));
    expect(told.map(({ recipient, subject }) => `${recipient} ${subject}`).sort()).toEqual(
      [
        `${email} Your IBAN was changed`,
        `${private_email} Your IBAN was changed`,
        `${email} Your change request was approved`,
      ].sort(),
    );
    expect((await stored('employee')).iban).toBe(IBAN);
  });

  it('is announced to the former address too when HR replaces both', async () => {
    const { private_email } = await stored('sales');
    const values = { iban: IBAN, privateEmail: 'other@example.org' };
    const mail = await company.mailOf(async () => ok(await company.patch('hr', path('sales'), values)));
    expect(mail.map(({ recipient }) => recipient)).toEqual(
      expect.arrayContaining([private_email, 'other@example.org']),
    );
  });
});

describe('a manager’s proposal', () => {
  it('takes effect on its date, and its subject does not see it before', async () => {
    const values = { salary: raise, jobTitle: 'Staff Engineer' };
    const id = await ask('manager', { employee: ids.employee, values, effectiveOn: '2027-03-01' });
    expect(JSON.stringify(await app.storedSql('SELECT * FROM change_request'))).not.toContain('7654.00');
    expect((await company.get('employee', `/api/change-requests/${id}`)).status).toBe(404);
    expect(refusal(await move('manager', id, 'approve'))).toBe('403 forbidden');
    ok(await move('hr', id, 'approve'));
    expect((await stored('employee')).job_title).toBe('Software Engineer');
    expect(JSON.stringify(ok(await company.get('employee', `${path('employee')}/terms`)))).not.toContain(
      'Staff',
    );

    company.goTo('2027-03-01');
    const term = ok(await company.get('employee', `${path('employee')}/terms`)).items.at(-1);
    expect(term).toMatchObject({ effectiveOn: '2027-03-01', jobTitle: 'Staff Engineer' });
    expect(ok(await reveal('employee', 'employment-terms', term.id, 'salary')).value).toEqual(raise);
  });

  it('does not tell whether a salary is the current one', async () => {
    const answers = [];
    for (const salary of [(await stored('employee')).salary, { ...raise, amount: '1.00' }]) {
      const { summary, salary: shown } = ok(
        await draft('manager', { employee: ids.employee, values: { salary } }),
      );
      answers.push([summary, shown]);
    }
    expect(answers).toEqual([answers[1], ['Salary: •••• → ••••', '••••']]);
  });

  it('is decided by HR of the office at which the person will work on its date', async () => {
    const [bossId, office] = [await company.hire(), await company.office('Berlin')];
    await company.enrol('boss', bossId);
    const employee = await company.hire({ office: 'Istanbul', manager: bossId });
    ok(await company.patch('hr', `/api/employees/${employee}`, { office, effectiveOn: '2027-03-01' }));
    const propose = (effectiveOn: string) =>
      ask('boss', { employee, values: { salary: raise }, effectiveOn });
    const [inIstanbul, inBerlin] = [await propose('2027-02-01'), await propose('2027-04-01')];
    expect((await move('hr-istanbul', inBerlin, 'approve')).status).toBe(404);
    ok(await move('hr-istanbul', inIstanbul, 'approve'));
    ok(await move('hr', inBerlin, 'approve'));
  });

  it('is not decided by the person in HR whom it is about', async () => {
    const id = await ask('hr2', { employee: ids.hr, values: { salary: raise } });
    for (const user of ['hr', 'hr2']) expect((await move(user, id, 'approve')).ok).toBe(false);
    ok(await move('admin', id, 'reject'));
  });
});

it('keeps a draft to its author', async () => {
  const { id } = ok(await draft('sales', { values: { name: 'Not sure yet' } }));
  expect((await company.get('hr', `/api/change-requests/${id}`)).status).toBe(404);
  const { state } = ok(await move('sales', id, 'withdraw'));
  expect([(await company.get('hr', `/api/change-requests/${id}`)).status, state]).toEqual([404, 'discarded']);
});

it.each([
  ['employee', undefined, { salary: raise }, '403 not_proposable'],
  ['employee', 'sales', { name: 'Other' }, '404 not_found'],
  ['manager', 'employee', { iban: IBAN }, '403 not_proposable'],
  ['manager', 'sales', { salary: raise }, '404 not_found'],
  ['manager', 'employee', { salary: { ...raise, amount: '-1' } }, '422 too_small'],
  ['sales', undefined, { iban: 'DE00' }, '422 not_iban'],
  ['sales', undefined, { nmae: 'Typo' }, '422 unknown_field'],
  ['sales', undefined, { name: 'Simon Weber' }, '422 nothing_changes'],
])('refuses %s’s request about %s of %j', async (user, about, values, answer) => {
  expect(refusal(await draft(user, { employee: about && ids[about], values }))).toBe(answer);
});

it('refuses a date for a change that cannot have one', async () => {
  const body = { values: { name: 'Later' }, effectiveOn: '2027-06-01' };
  expect(refusal(await draft('sales', body))).toBe('422 not_dated');
});
