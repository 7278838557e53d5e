import { Company, ok, refusal } from '../leave/company.js';
import { hireTeam } from '../leave/team.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(async () => {
  company.goTo('2027-06-01');
  await app.sql('DELETE FROM checklist_task');
});

const redate = async (id: string, dates: object) =>
  ok(await company.patch('hr', `/api/employees/${id}`, dates));
const tasksOf = async (id: string) =>
  ok(await company.get('hr', `/api/checklist-tasks?filter[employee][eq]=${id}&sort=dueDate`)).items;
const datesOf = async (id: string, state = 'open') =>
  (await tasksOf(id)).filter((task) => task.state === state).map(({ dueDate }) => dueDate);
const inbox = async (user: string, name: string) =>
  ok(await company.get(user, '/_keelson/inbox'))
    .items.filter(({ title }) => title.endsWith(name))
    .map(({ title, due }) => `${due} ${title.split(':')[0]}`);
const move = (user: string, id: string, name: string) =>
  company.post(user, `/api/checklist-tasks/${id}/transitions/${name}`);

it('puts a joiner’s tasks in their owners’ inboxes, and shows them to nobody else', async () => {
  const team = await hireTeam(company);
  const id = await company.hire({ name: 'Nia New', hireDate: '2027-06-14', manager: team.bossId });
  expect(await inbox('hr', 'Nia New')).toEqual(['2027-06-07 File the signed contract']);
  expect(await inbox('admin', 'Nia New')).toEqual(['2027-06-12 Set up laptop and accounts']);
  expect(await inbox(team.boss, 'Nia New')).toEqual(['2027-06-13 Plan the first week']);
  await company.enrol('nia', id);
  expect(await inbox('nia', 'Nia New')).toEqual(['2027-06-19 Check your profile and bank details']);

  const [, laptop, week] = await tasksOf(id);
  for (const user of [team.ada, 'clerk', 'hr-istanbul']) {
    expect(ok(await company.get(user, '/api/checklist-tasks')).items).toEqual([]);
    expect((await move(user, week.id, 'complete')).status).toBe(404);
  }
  expect(
    (await company.patch(team.boss, `/api/checklist-tasks/${week.id}`, { dueDate: '2030-01-01' })).status,
  ).toBe(403);
  expect(ok(await move(team.boss, week.id, 'complete')).state).toBe('done');
  expect(await inbox(team.boss, 'Nia New')).toEqual([]);
  expect(ok(await move('hr', laptop.id, 'skip')).state).toBe('skipped');
  expect(ok(await move('admin', laptop.id, 'reopen')).state).toBe('open');
});

it('lists tasks by date after decisions, once they are near, and hands none to a delegate', async () => {
  const team = await hireTeam(company);
  await company.hire({ name: 'Later', hireDate: '2027-07-20', manager: team.bossId });
  await company.hire({ name: 'Sooner', hireDate: '2027-06-20', manager: team.bossId });
  await redate(team.benId, { endDate: '2028-05-31' });
  await team.ask('2027-07-05', '2027-07-06');

  const first = ok(await company.get(team.boss, '/_keelson/inbox?limit=2'));
  const rest = ok(await company.get(team.boss, `/_keelson/inbox?cursor=${first.nextCursor}`));
  expect([...first.items, ...rest.items].map(({ due }) => due)).toEqual([
    undefined,
    '2027-06-19',
    '2027-07-19',
  ]);
  expect(await datesOf(team.benId)).toHaveLength(3);
  expect(ok(await company.get('hr', '/_keelson/inbox/stranded')).items).toEqual([]);

  const delegation = { delegate: team.ben, startDate: '2027-06-01', endDate: '2027-06-02' };
  ok(await company.post(team.boss, '/_keelson/delegations', delegation));
  expect(ok(await company.get(team.ben, '/_keelson/inbox')).items).toMatchObject([
    { resource: 'leave-requests' },
  ]);
  expect((await move(team.ben, rest.items[0].id, 'complete')).status).toBe(404);
});

it('gives HR the tasks of an owner who is missing', async () => {
  await company.hire({ name: 'No Boss', hireDate: '2027-05-24', office: 'Istanbul' });
  expect(await inbox('hr-istanbul', 'No Boss')).toEqual([
    '2027-05-17 File the signed contract',
    '2027-05-23 Plan the first week',
    '2027-05-29 Check your profile and bank details',
  ]);
});

it('follows a corrected last day, and ends with a withdrawn one', async () => {
  const id = await company.hire();
  expect(await tasksOf(id)).toEqual([]);
  await redate(id, { endDate: '2027-06-30' });
  const [handOver, , letter] = await tasksOf(id);
  ok(await move('hr', handOver.id, 'complete'));
  ok(await company.patch('hr', `/api/checklist-tasks/${letter.id}`, { dueDate: '2027-07-10' }));

  await redate(id, { endDate: '2027-07-31' });
  expect(await datesOf(id)).toEqual(['2027-07-31', '2027-08-10']);
  await redate(id, { endDate: null });
  expect(await datesOf(id)).toEqual([]);
  expect(await datesOf(id, 'done')).toHaveLength(1);
  await redate(id, { endDate: '2027-07-31' });
  expect(await datesOf(id)).toEqual(['2027-07-31', '2027-08-07']);
});

it('tells only HR of a last day that was withdrawn', async () => {
  const [id, team] = [await company.hire(), await hireTeam(company)];
  await redate(id, { endDate: '2027-06-30' });
  const [handOver] = await tasksOf(id);
  const seenBy = async (user: string) =>
    ok(await company.get(user, `/api/checklist-tasks?filter[employee][eq]=${id}`)).items.length;
  ok(await move('hr', handOver.id, 'complete'));
  await redate(id, { manager: team.bossId });
  expect([await seenBy(team.boss), await seenBy('admin')]).toEqual([1, 1]);

  await redate(id, { endDate: null });
  expect([await seenBy(team.boss), await seenBy('admin'), await seenBy('hr')]).toEqual([0, 0, 3]);
});

it('starts afresh for a rehire, and takes that back with it', async () => {
  const id = await company.hire({ endDate: '2027-05-31' });
  const leaving = await datesOf(id);
  ok(await company.post('hr', `/api/employees/${id}/rehire`, { hireDate: '2027-09-10' }));
  expect(await datesOf(id)).toEqual([...leaving, '2027-09-03', '2027-09-08', '2027-09-09', '2027-09-15']);
  ok(await (await company.as('hr')).delete(`/api/employees/${id}/rehire`));
  expect(await datesOf(id)).toEqual(['2027-05-17', '2027-05-31', '2027-06-07']);
});

it('adds an office’s own template, also to those who were hired before it', async () => {
  const [here, there] = [
    await company.hire({ hireDate: '2027-07-01', office: 'Istanbul' }),
    await company.hire({ hireDate: '2027-07-01' }),
  ];
  const add = async (item: object) =>
    company.post('hr', '/api/checklist-templates', {
      name: 'Istanbul',
      kind: 'joiner',
      office: await company.office('Istanbul'),
      items: [{ title: 'Register with social security', dueDays: -1, ...item }],
    });
  expect((await add({ owner: 'colleague' })).body.errors).toMatchObject([{ field: 'items.0.colleague' }]);
  expect(refusal(await add({ colleague: there }))).toBe('422 other_owner');
  const { id } = ok(await add({}));

  for (let times = 0; times < 2; times++)
    ok(await company.post('hr', '/api/employees/actions/start-checklists', { ids: [here, there] }));
  expect([(await tasksOf(here)).length, (await tasksOf(there)).length]).toEqual([5, 4]);
  await (await company.as('hr')).delete(`/api/checklist-templates/${id}`).expect(204);
  expect(await tasksOf(here)).toHaveLength(5);
});

it('takes a task of HR’s own, and erases tasks with their person', async () => {
  const employee = await company.hire({ name: 'Una Erased' });
  const task = { employee, title: 'Order a chair', dueDate: '2027-06-03' };
  expect(refusal(await company.post('hr', '/api/checklist-tasks', { ...task, kind: 'leaver' }))).toBe(
    '422 no_last_day',
  );
  ok(await company.post('hr', '/api/checklist-tasks', { ...task, kind: 'joiner' }));
  expect(await inbox('hr2', 'Una Erased')).toEqual(['2027-06-03 Order a chair']);

  expect((await company.get('privacy', `/_keelson/privacy/employees/${employee}/export`)).text).toContain(
    'Order a chair',
  );
  ok(await company.post('privacy', `/_keelson/privacy/employees/${employee}/erase`));
  expect(await app.sql('SELECT FROM checklist_task WHERE employee_id = $1', [employee])).toEqual([]);
});

describe('an import', () => {
  async function importStaff(prefix: string, hireDates: string[], step = '') {
    const rows = hireDates.map((date, index) => `${prefix}${index},Person ${prefix}${index},Berlin,${date}`);
    const file = Buffer.from(['Staff number,Name,Office,Hire date', ...rows].join('\n'));
    return ok(
      await (await company.as('hr')).post(`/api/employees/import${step}`).attach('file', file, 'staff.csv'),
    );
  }
  const withTasks = async (prefix: string) =>
    (
      await app.sql(
        `SELECT DISTINCT staff_number FROM checklist_task JOIN employee ON employee.id = employee_id
         WHERE state = 'open' AND starts_with(staff_number, $1)`,
        [prefix],
      )
    ).map((row) => row.staff_number);

  it('starts checklists only for those yet to come, and can still be undone', async () => {
    const { importId } = await importStaff('A', ['2019-03-01', '2027-05-25', '2027-06-01', '2027-06-15']);
    expect(await withTasks('A')).toEqual(['A3']);
    expect(ok(await company.post('hr', `/_keelson/imports/${importId}/undo`))).toMatchObject({
      undone: 4,
      kept: [],
    });
  });

  it('starts none when a whole workforce begins on one day, wherever in the file they are, and says so', async () => {
    const dates = ['2027-07-01', ...Array(2000).fill('2020-01-01'), ...Array(100).fill('2027-07-01')];
    const preview = await importStaff('B', dates.slice(-101).fill('2027-07-01'), '/preview');
    expect(preview.effects).toMatchObject([{ code: 'no_joiner_checklists', total: 101 }]);
    expect((await importStaff('B', dates)).effects).toMatchObject([
      { code: 'no_joiner_checklists', total: 101 },
    ]);
    expect(await withTasks('B')).toEqual([]);
  });
});
