import { Resources } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { useApp } from '../support/app.js';

const app = useApp();
let hr;

const found = async (q: string) =>
  (await hr.get('/api/employees').query({ q, limit: 500 }).expect(200)).body.items.map(({ name }) => name);
const indexes = () => app.sql(`SELECT indexdef FROM pg_indexes WHERE indexname ~ '^keelson_search_'`);

beforeAll(async () => {
  hr = await app.as('hr');
  const admin = await app.as('admin');
  for (const more of [{ name: 'desk' }, { name: 'badge', mask: 'full' }])
    await admin
      .post('/_keelson/custom-fields')
      .send({ resource: 'employees', label: `The ${more.name}`, type: 'text', ...more })
      .expect(201);
  const [{ id: office }] = await app.sql(`SELECT id FROM office WHERE name = 'Berlin'`);
  const hire = async (name: string, more = {}) => {
    const values = { name, staffNumber: name, office, hireDate: '2026-01-05', ...more };
    return (await hr.post('/api/employees').send(values).expect(201)).body.id;
  };
  const manager = await hire('Işıl Qüztürk', { jobTitle: '100%_sure' });
  await hire('Report', { manager, custom: { desk: 'Wing "North" C:\\west', badge: 'zzsecret' } });
  // More than are looked up by key.
  await app.sql(`INSERT INTO employee (staff_number, name, office_id, hire_date, job_title)
    SELECT 'C' || n, 'Crowd ' || n, '${office}', '2026-01-05', 'Usher' FROM generate_series(1, 1100) AS n`);
});

it.each([
  ['ISIL quzturk', ['Işıl Qüztürk', 'Report']],
  ['quzturk wing', ['Report']],
  ['"north"', ['Report']],
  ['C:\\west', ['Report']],
  ['100%_s', ['Işıl Qüztürk']],
  ['100%sure', []],
  ['qü berlin', expect.arrayContaining(['Işıl Qüztürk', 'Report'])],
  ['usher c1100', ['Crowd 1100']],
  ['zzsecret', []],
  ['desk', []],
])('finds for %s what a scan finds', async (q, names) => {
  const { declaration } = app.nest.get(Resources).named('employees');
  const indexed = await found(q);
  declaration.searchIndex = false;
  const scanned = await found(q).finally(() => (declaration.searchIndex = true));
  expect(indexed).toEqual(scanned);
  expect(indexed).toEqual(names);
});

it('keeps no masked column in the index, and renews an index of other fields', async () => {
  const before = await indexes();
  expect(before).toEqual([{ indexdef: expect.stringContaining('job_title') }]);
  expect(before[0].indexdef).not.toMatch(/iban|salary|birth_date|notes/);
  const [name] = /keelson_search_\w+/.exec(before[0].indexdef)!;
  await app.sql(`DROP INDEX ${name}`);
  await app.sql('CREATE INDEX keelson_search_0123456789abcdef ON employee (name)');
  await app.nest.get(Migrator).migrate();
  expect(await indexes()).toEqual(before);
});
