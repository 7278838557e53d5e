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
