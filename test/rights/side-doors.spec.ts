import { Command, Extensions } from 'keelson/core';
import { Company, ok } from '../leave/company.js';
import { hireTeam } from '../leave/team.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2027-01-11'));

const status = async (user: string, path: string) => (await company.get(user, path)).status;

describe('a case', () => {
  it('is outside the scope of the person whom it is about', async () => {
    const reader = async (user: string) => {
      const client = await company.as(user);
      ok(await client.post('/_keelson/reason').send({ screen: 'cases', reason: 'Handling a grievance' }));
      return client;
    };
    const [hr, hr2] = [await reader('hr'), await reader('hr2')];
    const grievance = { employee: await app.employeeId(1003), title: 'Grievance about HR' };
    const path = `/api/cases/${ok(await hr2.post('/api/cases').send(grievance)).id}`;

    await hr.get(path).expect(404);
    await hr.patch(path).send({ version: 1, title: 'Nothing' }).expect(404);
    await hr.delete(path).expect(404);
    await hr.post('/api/cases').send(grievance).expect(403);
    for (const list of ['/api/cases?q=Grievance', '/api/cases/export?format=csv'])
      expect((await hr.get(list).expect(200)).text).not.toContain(grievance.title);
    await hr2.get(path).expect(200);
  });

  it('stays closed to a privacy officer whom it is about, who cannot handle their own file', async () => {
    const officer = await company.as('privacy');
    const desk = async (staffNumber: number) =>
      `/_keelson/privacy/employees/${await app.employeeId(staffNumber)}`;
    const own = await desk(1009);
    const refused = [
      await officer.get(`${own}/export`),
      await officer.get(`${own}/erase/preview`),
      await officer.post(`${own}/erase`).send({}),
      await officer.post(`${own}/hold`).send({ reason: 'A lawsuit' }),
      await officer.delete(`${own}/hold`),
    ];
    expect(refused.map(({ status, body }) => `${status} ${body.code}`)).toEqual(
      Array(5).fill('409 own_file'),
    );
    await officer.get(`${await desk(1001)}/export`).expect(200);
  });
});

describe('a new manager', () => {
  it('sees earlier annual leave, and every other earlier absence as "Away"', async () => {
    const { boss, bossId, ada, adaId, ben, benId, ask, approved } = await hireTeam(company);
    const annual = await approved('2027-02-01', '2027-02-05');
    const sick = await ask('2027-02-02', '2027-02-03', { type: 'sick', note: 'Migraine' });
    const special = await approved('2027-02-08', '2027-02-08', { type: 'special' });
    const waiting = await ask('2027-02-09', '2027-02-09', { type: 'special' });
    ok(await company.patch('hr', `/api/employees/${adaId}`, { manager: benId, effectiveOn: '2027-01-04' }));
    const later = await ask('2027-02-10', '2027-02-10', { type: 'sick' });

    const { items } = ok(await company.get(ben, `/api/leave-requests?filter[employee][eq]=${adaId}`));
    expect(items.map(({ id }) => id).sort()).toEqual([annual, waiting, later].sort());
    expect(await status(ben, `/api/leave-requests/${sick}`)).toBe(404);
    const { people } = ok(await company.get(ben, '/api/leave/calendar?month=2027-02'));
    const { days } = people.find(({ name }) => name === ada);
    expect([1, 2, 8, 9, 10].map((day) => days[day - 1].morning.type)).toEqual([
      ...['annual', null, null],
      ...['special', 'sick'],
    ]);
    const entries = `/api/employees/${adaId}/leave-entries?on=2027-12-31`;
    expect((await company.get(ben, entries)).text).not.toContain('sickness');
    expect((await company.get(ada, entries)).text).toContain('sickness');

    ok(await company.move(ada, special, 'cancel'));
    expect(ok(await company.move(ben, special, 'approve')).state).toBe('cancelled');

    ok(await company.patch('hr', `/api/employees/${adaId}`, { manager: bossId }));
    expect(await status(boss, `/api/leave-requests/${sick}`)).toBe(200);
    expect(await status(boss, `/api/leave-requests/${later}`)).toBe(404);
  });

  it('does not see sickness from before their time that is reported after it began', async () => {
    const { adaId, ben, benId, ask } = await hireTeam(company);
    ok(await company.patch('hr', `/api/employees/${adaId}`, { manager: benId, effectiveOn: '2027-01-08' }));
    const before = await ask('2027-01-06', '2027-01-07', { type: 'sick' });
    const since = await ask('2027-01-11', '2027-01-11', { type: 'sick' });

    expect(await status(ben, `/api/leave-requests/${before}`)).toBe(404);
    expect(await status(ben, `/api/leave-requests/${since}`)).toBe(200);
  });
});

describe('the team calendar', () => {
  it('shows colleagues the people employed today, the same in every month', async () => {
    const department = 'Changing team';
    await company.hire({ name: 'Staying', department });
    const leaving = await company.hire({ name: 'Leaving', department, endDate: '2027-03-15' });
    ok(
      await company.patch('hr', `/api/employees/${leaving}`, {
        workWeek: ['mon'],
        effectiveOn: '2027-03-01',
      }),
    );
    await company.hire({ name: 'Joining', department, hireDate: '2027-04-01' });
    await company.hire({ name: 'Founding', department: 'Secret unit', hireDate: '2027-04-01' });
    const month = async (user: string, number: string) =>
      ok(await company.get(user, `/api/leave/calendar?month=2027-${number}&department=${department}`));

    for (const number of ['03', '04']) {
      const { people, total, departments } = await month('sales', number);
      expect([total, ...people.map(({ name }) => name)]).toEqual([2, 'Leaving', 'Staying']);
      expect(people[0].days).toEqual(people[1].days);
      expect(departments).not.toContain('Secret unit');
    }
    expect((await month('hr', '04')).people.map(({ name }) => name)).toEqual(['Joining', 'Staying']);
  });

  it('keeps a future hire out of a colleague’s feed', async () => {
    const { boss, bossId, ada } = await hireTeam(company);
    const hired = await company.hire({ name: 'Future Hire', manager: bossId, hireDate: '2027-04-01' });
    await company.take(hired, '2027-06-07', '2027-06-08');
    const feed = async (user: string) => {
      const { pathname, search } = new URL(ok(await company.post(user, '/api/leave/feed')).url);
      return (await company.get(user, pathname + search)).text;
    };
    expect(await feed(ada)).not.toContain('Future Hire');
    expect(await feed(boss)).toContain('Future Hire');
  });
});

describe('mail', () => {
  it('says the same for sickness as for leave that HR approved, and names nobody to the manager', async () => {
    const { ada, adaId } = await hireTeam(company);
    const id = await company.submit(adaId, '2027-06-07', '2027-06-08');
    const leave = await company.mailOf(() => company.move('hr2', id, 'approve'));
    const sickness = await company.mailOf(() =>
      company.submit(adaId, '2027-06-07', '2027-06-08', { type: 'sick' }),
    );
    const withoutIds = (mails: object[]) => JSON.stringify(mails).replace(/[\da-f-]{36}/g, '');
    expect(sickness).toHaveLength(2);
    expect(withoutIds(sickness)).toBe(withoutIds(leave));
    expect(sickness[1].subject + sickness[1].body).not.toMatch(new RegExp(`${ada}|June`));
  });
});

describe('keelson users grant', () => {
  it('brings back someone whose end date has passed, until the date changes', async () => {
    const id = await company.hire({ hireDate: '2020-01-01' });
    await company.enrol('returning', id);
    const grant = app.nest
      .get(Extensions)
      .all(Command)
      .find(({ name }) => name === 'users grant')!;
    ok(await company.patch('hr', `/api/employees/${id}`, { endDate: '2026-12-31' }));
    await expect(app.as('returning')).rejects.toThrow();

    const lines: string[] = [];
    await grant.run({ args: ['returning', 'admin'], flags: {}, print: (line) => lines.push(line) } as any);
    expect(lines.at(-1)).toContain('2026-12-31');
    expect(await status('returning', '/api/users')).toBe(200);
    expect(await status('returning', '/api/leave-requests')).toBe(403);

    ok(await company.patch('hr', `/api/employees/${id}`, { endDate: '2027-01-05' }));
    expect(await status('returning', '/api/users')).toBe(401);
  });
});
