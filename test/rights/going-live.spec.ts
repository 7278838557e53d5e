import { Company, ok } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2027-01-11'));

const addUser = (name: string, role: string) =>
  app.sql('INSERT INTO app_user (name, display_name, email, roles) VALUES ($1, $1, $2, $3)', [
    name,
    `${name}@example.org`,
    [role],
  ]);

async function importStaff(user: string, prefix: string) {
  const rows = [
    `${prefix}1,Admin,${prefix}-admin@example.org,`,
    `${prefix}2,HR,${prefix}-hr@example.org,${prefix}1`,
    `${prefix}3,Recruiter,${prefix}-recruiter@example.org,${prefix}2`,
  ];
  const csv = [
    'Staff number,Name,Work e-mail,Manager,Office,Hire date',
    ...rows.map((row) => `${row},Berlin,2020-01-01`),
  ];
  return ok(await company.post(user, '/api/employees/import', { csv: csv.join('\n') }));
}

const staff = async (prefix: string) =>
  (
    await app.sql(
      'SELECT count(email)::int AS emails, count(manager_id)::int AS managed FROM employee WHERE staff_number LIKE $1',
      [`${prefix}%`],
    )
  )[0];

it('saves the whole staff list of an admin who is the only user', async () => {
  for (const table of [
    'activity',
    'deal',
    'contact',
    'company',
    'change_request',
    'payroll_handover',
    'app_user',
  ])
    await app.sql(`DELETE FROM ${table}`);
  await addUser('a-admin', 'admin');
  expect(await importStaff('a-admin', 'a')).toMatchObject({ created: 3, failed: 0, warnings: [] });
  expect(await staff('a')).toEqual({ emails: 3, managed: 2 });
});

it('saves all but the admin’s own address once there is someone to confirm it', async () => {
  await addUser('b-admin', 'admin');
  await addUser('b-hr', 'hr');
  expect(await importStaff('b-admin', 'b')).toMatchObject({
    created: 3,
    failed: 0,
    warnings: [{ code: 'held' }],
  });
  expect(await staff('b')).toEqual({ emails: 2, managed: 2 });

  const { items } = ok(await company.get('b-hr', '/_keelson/inbox'));
  const card = items.find(({ resource }) => resource === 'change-requests');
  expect(card.facts).toContainEqual({ label: 'Direct reports', value: 1, warning: true });
  ok(await company.post('b-hr', `/api/change-requests/${card.id}/transitions/approve`));
  expect(await staff('b')).toEqual({ emails: 3, managed: 2 });
});

it('lets the only admin confirm the address of the only person in HR, who reports to them', async () => {
  await app.sql('UPDATE app_user SET disabled = true');
  await addUser('c-admin', 'admin');
  await addUser('c-hr', 'hr');
  await importStaff('c-hr', 'c');
  const waiting = async (user: string) => ok(await company.get(user, '/_keelson/inbox')).items;
  const approve = async (user: string) => {
    const cards = await waiting(user);
    expect(cards).toHaveLength(1);
    ok(await company.post(user, `/api/change-requests/${cards[0].id}/transitions/approve`));
  };

  await approve('c-admin');
  expect(await staff('c')).toEqual({ emails: 3, managed: 1 });
  expect(await waiting('c-admin')).toEqual([]);
  await addUser('d-admin', 'admin');
  await approve('d-admin');
  expect(await staff('c')).toEqual({ emails: 3, managed: 2 });
});

it('counts the importer’s own terms from their first day, though they are corrected and then approved days later', async () => {
  await addUser('e-hr', 'hr');
  for (const salary of ['5.00', '5000.00']) {
    const csv = `Staff number,Name,Work e-mail,Office,Hire date,Work week,Salary
e1,Part-timer,e-hr@example.org,Berlin,2020-01-01,"mon, tue",${salary} EUR`;
    ok(await company.post('e-hr', '/api/employees/import', { csv, options: { mode: 'upsert' } }));
  }
  await company.goTo('2027-01-15');
  const { items } = ok(await company.get('c-hr', '/_keelson/inbox'));
  const cards = items.filter(({ resource }) => resource === 'change-requests');
  expect(cards).toHaveLength(1);
  ok(await company.post('c-hr', `/api/change-requests/${cards[0].id}/transitions/approve`));

  const id = await app.employeeId('e1');
  expect(ok(await company.get('c-hr', `/api/employees/${id}?on=2020-01-01`)).workWeek).toEqual([
    'mon',
    'tue',
  ]);
  expect(await app.sql('SELECT salary FROM employee WHERE id = $1', [id])).toEqual([
    { salary: { amount: '5000.00', currency: 'EUR' } },
  ]);
  expect(await app.sql('SELECT FROM employment_term WHERE employee_id = $1', [id])).toEqual([]);
});
