import { actorOf, Resources } from 'keelson/core';
import { DataSource } from 'typeorm';
import { KnownRecords } from '../../libs/audit/src/internal.js';
import { useFixtureApp } from '../support/fixture-app.js';
import { create, diffs, errorsOf, repair } from './calls.js';
import { garage, Repair } from './garage.js';

const app = useFixtureApp(garage);
const at = ({ id }) => `/api/repairs/${id}`;
const reread = async (record, user = 'chief') => (await app.as(user).get(at(record)).expect(200)).body;
const save = async (user: string, record, witnesses: unknown) =>
  app
    .as(user)
    .patch(at(record))
    .send({ version: (await reread(record)).version, witnesses });
const names = ({ witnesses }) => witnesses.map(({ label }) => label);
const found = async (user: string, query: string) =>
  (await app.as(user).get(`/api/repairs?${query}`).expect(200)).body.items.map(({ title }) => title);
const driver = async (name: string, branch = 'south') =>
  (await create(app.as('chief'), 'drivers', { name, branch })).id;

let ann: number, bob: number, nora: number;
beforeAll(async () => {
  [bob, ann, nora] = [await driver('Bob, Jr.'), await driver('Ann'), await driver('Nora North', 'north')];
});

it('takes ids, links as they came, or what to add and remove', async () => {
  const record = await repair(app.as('chief'), { witnesses: [bob, ann, String(bob)] });
  expect(record).toMatchObject({
    version: 1,
    witnesses: [
      { id: ann, label: 'Ann' },
      { id: bob, label: 'Bob, Jr.' },
    ],
  });
  expect((await save('chief', record, record.witnesses.toReversed())).body.version).toBe(1);
  expect((await save('chief', record, { add: [nora], remove: [bob] })).body).toMatchObject({
    version: 2,
    witnesses: [{ id: ann }, { id: nora }],
  });
  expect((await save('chief', record, null)).body.witnesses).toEqual([]);
});

it.each([
  ['Ann', 'not_list'],
  [{ id: 1 }, 'not_list'],
  [{ add: 1 }, 'not_list'],
  [['Ann'], 'missing_record'],
  [[null], 'missing_record'],
  [[99_999], 'missing_record'],
  [Array.from({ length: 501 }, (_, id) => id), 'too_many'],
])('refuses bad input (%#)', async (witnesses, code) => {
  expect(errorsOf(await save('chief', await repair(app.as('chief')), witnesses))).toEqual([
    `witnesses ${code}`,
  ]);
});

it('filters by any of, all of, one, not one, and none', async () => {
  for (const [title, witnesses] of Object.entries({ 'Set a': [ann], 'Set ab': [ann, bob], 'Set none': [] }))
    await repair(app.as('chief'), { title, witnesses });
  const where = (filter: string) => found('mechanic', `q=Set&filter[witnesses]${filter}`);
  expect(await where(`[in]=${ann},${bob}`)).toEqual(['Set a', 'Set ab']);
  expect(await where(`[all]=${ann},${bob},${bob}`)).toEqual(['Set ab']);
  expect(await where(`=${bob}`)).toEqual(['Set ab']);
  expect(await where(`[ne]=${bob}`)).toEqual(['Set a', 'Set none']);
  expect(await where('[empty]=true')).toEqual(['Set none']);
  for (const [query, error] of [
    ['[in]=Ann', 'missing_record'],
    ['[gt]=1', 'unknown_operator'],
  ])
    expect(errorsOf(await app.as('chief').get(`/api/repairs?filter[witnesses]${query}`))).toEqual([
      `witnesses ${error}`,
    ]);
  expect(errorsOf(await app.as('chief').get('/api/repairs?filter[title][all]=a'))).toEqual([
    'title unknown_operator',
  ]);
});

it('adds a link to many records, and leaves each its own', async () => {
  const records = [await repair(app.as('chief'), { witnesses: [ann] }), await repair(app.as('chief'))];
  const bulk = (values: object) =>
    app
      .as('mechanic')
      .post('/api/repairs/bulk')
      .send({ action: 'update', ids: records.map(({ id }) => id), values });
  expect((await bulk({ witnesses: { add: [bob] } })).body).toMatchObject({ done: 2 });
  expect([names(await reread(records[0])), names(await reread(records[1]))]).toEqual([
    ['Ann', 'Bob, Jr.'],
    ['Bob, Jr.'],
  ]);
  expect(errorsOf(await bulk({ steps: [] }))).toEqual(['steps not_writable']);
});

it('exports labels, and logs the linked people as read', async () => {
  const { title } = await repair(app.as('chief'), { witnesses: [ann, bob] });
  const entries = await app.entriesOf(async () => {
    const { text } = await app
      .as('mechanic')
      .get(`/api/repairs/export?columns=witnesses&filter[title]=${title}`);
    expect(text).toContain('"Ann, ""Bob, Jr."""');
  });
  expect(entries.flatMap(({ reads }) => reads?.Driver ?? []).sort()).toEqual([ann, bob].map(String).sort());
});

describe('a link to a record outside the scope', () => {
  it('is not shown, matched or exported, and is not in the history or the trail', async () => {
    const record = await repair(app.as('chief'), { title: 'Partly seen', witnesses: [nora] });
    expect(names(await reread(record, 'mechanic'))).toEqual([]);
    for (const filter of [`[in]=${nora}`, `[all]=${nora}`, '[empty]=false'])
      expect(await found('mechanic', `q=Partly&filter[witnesses]${filter}`)).toEqual([]);
    expect(await found('mechanic', `q=Partly&filter[witnesses][ne]=${nora}`)).toEqual(['Partly seen']);
    const paths = [
      '/api/repairs/export',
      `/api/repairs/options/witnesses?ids=${nora}`,
      `${at(record)}/history`,
      '/_keelson/audit?labels=true&limit=500',
      '/_keelson/audit/export',
    ];
    for (const path of paths) expect((await app.as('desk').get(path).expect(200)).text).not.toContain('Nora');
    expect(diffs(await app.as('mechanic').get(`${at(record)}/history`)).join()).not.toContain('witnesses');
    expect(diffs(await app.as('chief').get(`${at(record)}/history`))).toContain(`witnesses: null > ${nora}`);
  });

  it('is not lost by a save, and cannot be found by guessing', async () => {
    const [record, without] = [
      await repair(app.as('chief'), { witnesses: [nora, ann] }),
      await repair(app.as('chief')),
    ];
    for (const witnesses of [[bob], [], { remove: [nora] }])
      expect((await save('mechanic', record, witnesses)).status).toBe(200);
    expect(names(await reread(record))).toEqual(['Nora North']);
    for (const each of [record, without])
      expect(errorsOf(await save('mechanic', each, [nora]))).toEqual(['witnesses missing_record']);
  });
});

describe('the junction table', () => {
  const latest = async (record, user = 'chief') =>
    diffs(await app.as(user).get(`${at(record)}/history?limit=1`));

  it('is audited for raw SQL and for a cascade, which also make an open form stale', async () => {
    const [record, leaver] = [await repair(app.as('chief')), await driver('Leaver')];
    await app.sql('INSERT INTO repair_witnesses_driver VALUES ($1, $2)', [record.id, ann]);
    expect(await latest(record)).toEqual([`witnesses: null > ${ann}`]);
    await app.sql('UPDATE repair_witnesses_driver SET "driverId" = $2 WHERE "repairId" = $1', [
      record.id,
      leaver,
    ]);
    expect(await latest(record)).toEqual([`witnesses: ${ann} > null`, `witnesses: null > ${leaver}`]);

    const { unlinked } = (await app.as('chief').get(`/api/drivers/${leaver}/delete/preview`)).body;
    expect(unlinked).toMatchObject([{ model: 'Repair', count: 1 }]);
    await app.as('chief').delete(`/api/drivers/${leaver}`).expect(204);
    expect(await latest(record)).toEqual([`witnesses: ${leaver} > null`]);
    expect((await reread(record)).version).toBe(4);
    await expect(app.sql('TRUNCATE repair_witnesses_driver')).rejects.toThrow(/without a trace/);
  });

  it('is audited where the relation is no field, for those who may read any value', async () => {
    const record = await repair(app.as('chief'));
    await app.nest.get(DataSource).createQueryBuilder().relation(Repair, 'watchers').of(record.id).add(ann);
    expect([await latest(record, 'officer'), await latest(record)]).toEqual([
      [`watchers: null > ${ann}`],
      [],
    ]);
    expect((await reread(record)).version).toBe(1);
  });
});

it("has personal links in the person's data file, and erases them with their history", async () => {
  const owner = await driver('Olive Owner');
  const record = await repair(app.as('chief'), { driver: owner, witnesses: [ann] });
  const desk = `/_keelson/privacy/drivers/${owner}`;
  expect(
    JSON.parse((await app.as('officer').get(`${desk}/export`)).text).records.Repair[0].witnesses,
  ).toEqual([ann]);
  const { body } = await app.as('officer').post(`${desk}/erase`).send({}).expect(200);
  expect(body.erased.find(({ name }) => name === 'Repair').fields).toContain('witnesses');
  expect(names(await reread(record))).toEqual([]);
  expect(
    diffs(await app.as('chief').get(`${at(record)}/history`)).filter((each) => !each.endsWith('null > null')),
  ).toEqual([]);
});

it('tells a trigger which links its owner may not know of', async () => {
  const changes = [ann, nora].map((id) => ({ field: 'witnesses', old: null, new: String(id) }));
  const owner = actorOf(
    { id: 'owner', name: 'owner', permissions: new Set(['repair.read', 'driver.read']) },
    'browser',
  );
  const repairs = app.nest.get(Resources).named('repairs');
  expect([...(await app.nest.get(KnownRecords).unseenLinks(repairs, owner, changes))]).toEqual([changes[1]]);
});
