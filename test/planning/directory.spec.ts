import { Company, ok, refusal } from '../leave/company.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2027-06-09'));

const get = async (path: string, user = 'employee') => ok(await company.get(user, `/api/${path}`));
const find = async (q: string, user?: string) =>
  (await get(`directory?q=${encodeURIComponent(q)}`, user)).items;
const names = (items: any[]) => items.map(({ name }) => name);

it('shows everyone the same few fields', async () => {
  const id = await company.hire({
    name: 'Vera Quist',
    jobTitle: 'Buyer',
    department: 'Finance',
    phone: '555 0199',
  });
  const office = { id: await company.office('Berlin'), label: 'Berlin' };
  const email = expect.stringContaining('@example.com');
  for (const user of ['employee', 'hr', 'sales']) {
    expect(await get('directory?q=quist&total=true', user)).toEqual({
      items: [
        { id, name: 'Vera Quist', jobTitle: 'Buyer', department: 'Finance', office, email, away: false },
      ],
      nextCursor: null,
      ignored: [],
      total: 1,
    });
  }
  expect(await find('555 0199')).toEqual([]);
  expect(await find('1002')).toEqual([]);
  for (const query of [
    'sort=hireDate',
    'filter[phone][contains]=5',
    'group=manager',
    'limit=0',
    'cursor=x',
    'q=%00',
  ])
    expect((await company.get('hr', `/api/directory?${query}`)).status).toBe(422);
});

it('ignores case and accents', async () => {
  await company.hire({ name: 'Łucja Dvořák' });
  for (const q of ['ISIL', 'ışıl', 'İşil karaca', 'karaca istanbul engineer'])
    expect(names(await find(q))).toEqual(['Işıl Karaca']);
  expect(names(await find('ilker dogan'))).toEqual(['İlker Doğan']);
  expect(names(await find('lucja DVORAK'))).toEqual(['Łucja Dvořák']);
  expect(await find('%')).toEqual([]);
});

it('pages through everyone once, in the order of the alphabet', async () => {
  const all = await get('directory?limit=500&total=true');
  const paged = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await get(`directory?limit=25${cursor && `&cursor=${cursor}`}`);
    paged.push(...page.items);
    cursor = page.nextCursor;
  }
  expect(paged).toEqual(all.items);
  expect(paged).toHaveLength(all.total);
  expect(names(paged).indexOf('Çağlar Öztürk')).toBeLessThan(names(paged).indexOf('Ceren Aydın'));
});

it('leaves out leavers, people yet to start and erased people, in the chart too', async () => {
  const boss = await company.hire({ name: 'Zed Boss' });
  const gone = await company.hire({ name: 'Zed Gone', manager: boss });
  const orphan = await company.hire({ name: 'Zed Orphan', manager: gone });
  ok(await company.patch('hr', `/api/employees/${gone}`, { endDate: '2027-06-08' }));
  await company.hire({ name: 'Zed Last', manager: boss, endDate: '2027-06-09' });
  const future = await company.hire({ name: 'Zed Future', manager: boss, hireDate: '2027-06-10' });
  const erased = await company.hire({ name: 'Zed Erased', manager: boss });
  ok(await company.post('privacy', `/_keelson/privacy/employees/${erased}/erase`));

  expect(names(await find('zed', 'hr'))).toEqual(['Zed Boss', 'Zed Last', 'Zed Orphan']);
  expect(await find('erased')).toEqual([]);
  expect(names((await get(`org-chart?manager=${boss}`)).items)).toEqual(['Zed Last']);
  expect((await get(`org-chart/${boss}`)).items).toMatchObject([{ reports: 1 }]);
  expect((await get(`org-chart?manager=${gone}`)).items).toEqual([]);
  expect((await get('org-chart')).items.map(({ id }) => id)).toContain(orphan);
  for (const id of [gone, future, erased, 'nobody'])
    expect(refusal(await company.get('hr', `/api/org-chart/${id}`))).toBe('404 not_found');
});

it('gives the line from the top to a person, and managers first in a level', async () => {
  const line = await get(`org-chart/${await app.employeeId(1001)}`);
  expect(names(line.items)).toEqual(['Katrin Albrecht', 'Markus Brandt', 'Elif Yılmaz']);
  const first = await get(`org-chart?manager=${line.items[0].id}&limit=8`);
  const rest = await get(`org-chart?manager=${line.items[0].id}&cursor=${first.nextCursor}`);
  expect(first.items.every(({ reports }) => reports > 0)).toBe(true);
  expect(names(rest.items)).toEqual(['Defne Aksoy', 'Paula Lindner']);
});

it('says who is away by the date at their office, and alike for any reason', async () => {
  const hire = (name: string, office = 'Berlin') => company.hire({ name: `Yon ${name}`, office });
  await company.take(await hire('Berlin'), '2027-06-10', '2027-06-10');
  await company.take(await hire('Istanbul', 'Istanbul'), '2027-06-10', '2027-06-10', { type: 'unpaid' });
  await company.submit(await hire('Asking'), '2027-06-09', '2027-06-10');
  await company.submit(await hire('Sick'), '2027-06-09', null as never, { type: 'sick' });
  const away = async () => names((await find('yon')).filter((person) => person.away));

  expect(await away()).toEqual(['Yon Sick']);
  company.goTo('2027-06-09');
  app.clock.set(new Date('2027-06-09T21:30:00Z'));
  expect(await away()).toEqual(['Yon Istanbul', 'Yon Sick']);
  company.goTo('2027-06-12');
  expect(await away()).toEqual([]);
});
