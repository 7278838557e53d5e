import { bytesOf, csv, faultsOf, upload, warningsOf } from '../import/uploads.js';
import { useFixtureApp } from '../support/fixture-app.js';
import { create, repair } from './calls.js';
import { garage } from './garage.js';

const app = useFixtureApp(garage);
const reread = async ({ id }) => (await app.as('chief').get(`/api/repairs/${id}`).expect(200)).body;
const named = async (title: string) =>
  reread((await app.as('chief').get('/api/repairs').query({ 'filter[title]': title })).body.items[0]);
const save = async (record, values: object) =>
  app
    .as('chief')
    .patch(`/api/repairs/${record.id}`)
    .send({ version: (await reread(record)).version, ...values })
    .expect(200);
const run = async (
  user: string,
  file: string | Buffer,
  options: object = {},
  step: '' | '/preview' | '/outline' = '',
) => {
  const { status, body } = await upload(app.as(user), 'repairs', file, { mode: 'upsert', ...options }, step);
  expect({ status, code: body.code }).toEqual({ status: 200 });
  return body;
};
const undo = async (user: string, { importId }) =>
  (await app.as(user).post(`/_keelson/imports/${importId}/undo`).expect(200)).body;
const exported = async (user: string, { title }, format = 'csv') =>
  bytesOf(app.as(user).get('/api/repairs/export').query({ format, 'filter[title]': title }));
const names = ({ witnesses }) => witnesses.map(({ label }) => label);
const works = ({ steps }) => steps.map(({ work, hours }) => `${work} ${hours}`);
const driver = async (name: string, branch = 'south') =>
  (await create(app.as('chief'), 'drivers', { name, branch })).id;

let ann: number, bob: number, nora: number, twin: number;
beforeAll(async () => {
  [ann, bob, nora] = [await driver('Ann'), await driver('Bob, Jr.'), await driver('Nora', 'north')];
  [twin] = [await driver('Twin'), await driver('Twin')];
});

const full = () =>
  repair(app.as('chief'), {
    witnesses: [bob, nora, twin],
    steps: [
      {
        work: 'Open | "lift"',
        hours: 2,
        keyCode: 'AB-123456',
        testedBy: twin,
        at: '2026-03-01T10:00:00.250Z',
      },
      { work: 'Close' },
    ],
  });

it('creates records with their rows and links, and takes them back', async () => {
  const file = csv(
    'Title,Steps,Witnesses',
    'Brakes,"Bleed | 2 | | ZZ-998877 | ann\nTest","""Bob, Jr.""; ann"',
  );
  const shown = [await run('mechanic', file, {}, '/outline'), await run('mechanic', file, {}, '/preview')];
  expect(JSON.stringify(shown)).not.toContain('998877');
  expect(shown[1].preview[0]).toMatchObject({
    steps: [{ hours: 2, testedBy: { label: 'Ann' } }, { work: 'Test' }],
  });

  const result = await run('mechanic', file);
  const record = await named('Brakes');
  expect([works(record), names(record)]).toEqual([
    ['Bleed 2', 'Test 1'],
    ['Ann', 'Bob, Jr.'],
  ]);
  expect(await undo('mechanic', result)).toMatchObject({ deleted: 1, kept: [] });
});

it('says which line of a cell is wrong, and runs the rules', async () => {
  const result = await run(
    'mechanic',
    csv(
      'Title,Steps,Witnesses',
      'A1,"Look\nFix | many",',
      'A2,Fix | 0,',
      'A3,Fix | 41,',
      'A4,a|1||||b,',
      'A5,Look,Nora',
      'A6,Look,Twin',
      'A7,Look | 1 | | | Nora,',
      'A8,,Ann',
    ),
  );
  expect(result.created).toBe(0);
  expect(result.errors.map(({ column, code }) => `${column} ${code}`)).toEqual([
    'Steps not_a_number',
    'Steps too_small',
    'Steps too_big',
    'Steps too_many_parts',
    'Witnesses missing_record',
    'Witnesses ambiguous_record',
    'Steps missing_record',
    'Steps too_few',
  ]);
  expect(result.errors[0].message).toMatch(/^Steps 2: Hours: /);
});

it('joins columns, and leaves out unknown names if asked to', async () => {
  const options = { join: { witnesses: ['First', 'Second'] }, unmatched: 'leave-empty' };
  const result = await run('mechanic', csv('Title,Steps,First,Second', 'Joined,Look,Ann,Nobody'), options);
  expect(result.openLinks).toEqual([{ row: 2, column: 'First + Second', value: 'Nobody' }]);
  expect(names(await named('Joined'))).toEqual(['Ann']);
});

it.each([
  ['chief', 'csv'],
  ['mechanic', 'xlsx'],
  ['desk', 'csv'],
])('changes nothing when %s imports a %s export, with or without its state', async (user, format) => {
  const file = await exported(user, await full(), format);
  for (const columns of [{}, { [(await run(user, file, {}, '/outline')).stateColumn]: null }])
    expect(await run(user, file, { columns })).toMatchObject({ unchanged: 1, errors: [] });
});

it('keeps newer lists where a cell is untouched, and asks where both have changed', async () => {
  const record = await full();
  const file = (await exported('chief', record)).toString();
  await save(record, { witnesses: [ann] });
  const result = await run('chief', file.replace('Close | 1', 'Close | 3'));
  expect([result.updated, warningsOf(result)]).toEqual([1, ['newer_values_kept']]);
  expect(await reread(record)).toMatchObject({
    witnesses: [{ id: ann }],
    steps: [record.steps[0], { ...record.steps[1], hours: 3 }],
  });
  expect((await run('chief', file.replace('Close | 1', 'Close | 3'))).unchanged).toBe(1);
  expect((await run('chief', file.replace('Close | 1', 'Close | 4'))).conflicts).toMatchObject([
    { field: 'steps', stored: [{}, { hours: 3 }], file: [{}, { hours: 4 }] },
  ]);
});

it('takes a mask only in a line that is otherwise unchanged', async () => {
  const file = (await exported('chief', await full())).toString();
  expect(faultsOf(await run('chief', file.replace(' | 2 | ', ' | 5 | '))).join()).toContain('mask_as_value');
});

it('neither shows nor changes what the user cannot see', async () => {
  const record = await full();
  const result = await run('desk', csv('Title,Steps,Witnesses', `${record.title},Other,Ann`));
  expect(result.changes[0].fields).toEqual([
    {
      field: 'witnesses',
      old: [
        { id: bob, label: 'Bob, Jr.' },
        { id: twin, label: 'Twin' },
      ],
      new: [{ id: ann, label: 'Ann' }],
    },
  ]);
  expect(await reread(record)).toMatchObject({ steps: record.steps, witnesses: [{ id: ann }, { id: nora }] });
  expect(await undo('desk', result)).toMatchObject({ restored: 1, kept: [] });
  expect((await reread(record)).witnesses).toEqual(record.witnesses);
});

it('undoes changed, added and removed rows, and a cleared list', async () => {
  const record = await full();
  const file = csv('Title,Steps,Witnesses', `${record.title},"Paint\nClose | 4 | | |",`);
  const result = await run('mechanic', file, { clear: ['witnesses'] });
  expect(JSON.stringify(result)).not.toContain('123456');
  expect([works(await reread(record)), names(await reread(record))]).toEqual([
    ['Paint 1', 'Close 4'],
    ['Nora'],
  ]);
  expect(await undo('mechanic', result)).toMatchObject({ restored: 1, kept: [] });
  expect(await reread(record)).toMatchObject({
    witnesses: record.witnesses,
    steps: [{ ...record.steps[0], id: expect.any(Number) }, record.steps[1]],
  });
});

it('leaves a list that has changed since, and a new record that has lost a link', async () => {
  const record = await full();
  const result = await run(
    'chief',
    csv('Title,Steps,Witnesses', `${record.title},Paint,Ann`, 'Fresh,Look,"Ann,Nora"'),
  );
  await save(record, { witnesses: [bob] });
  await save(await named('Fresh'), { witnesses: [ann] });
  expect((await undo('chief', result)).kept).toMatchObject([
    { code: 'changed_since', fields: ['witnesses'] },
    { code: 'changed_since', label: 'Fresh' },
  ]);
  expect([works(await reread(record)), names(await reread(record))]).toEqual([works(record), ['Bob, Jr.']]);
});

it('lets only someone who may reveal a masked value restore it', async () => {
  const record = await repair(app.as('chief'), { steps: [{ work: 'Look', keyCode: 'AB-123456' }] });
  const result = await run('chief', csv('Title,Steps', `${record.title},Look | 1 | | CD-654321`));
  expect((await undo('foreman', result)).kept).toMatchObject([{ code: 'masked', fields: ['steps'] }]);
  expect(await undo('chief', result)).toMatchObject({ restored: 1, kept: [] });
  expect((await reread(record)).steps).toEqual(record.steps);
});

it('undoes a bulk change of links', async () => {
  const record = await repair(app.as('chief'), { witnesses: [bob] });
  const change = { action: 'update', ids: [record.id], values: { witnesses: { add: [ann] } } };
  const { body } = await app.as('chief').post('/api/repairs/bulk').send(change).expect(200);
  expect(await undo('chief', body)).toMatchObject({ restored: 1, kept: [] });
  expect(names(await reread(record))).toEqual(['Bob, Jr.']);
});
