import { UnitOfWork, serviceActor } from 'keelson/core';
import { checkTrail, sweepForMarkers } from 'keelson/testing';
import { RetentionJob } from '../../libs/privacy/src/retention/retention.job.js';
import { useFixtureApp } from '../support/fixture-app.js';
import { create, diffs, errorsOf, repair } from './calls.js';
import { garage } from './garage.js';

const app = useFixtureApp(garage);
const at = ({ id }) => `/api/repairs/${id}`;
const save = (user: string, record, values: object) =>
  app
    .as(user)
    .patch(at(record))
    .send({ version: record.version, ...values });
const reread = async (record, user = 'chief') => (await app.as(user).get(at(record)).expect(200)).body;
const works = ({ steps }) => steps.map(({ work }) => work);
const everywhere = async (text: string) =>
  app.sql(
    `SELECT id::text FROM keelson_audit_entries e WHERE e::text LIKE $1 UNION ALL SELECT id::text FROM step s WHERE s::text LIKE $1`,
    [`%${text}%`],
  );

describe('saving', () => {
  it('adds, changes, moves and removes rows under one version', async () => {
    const steps = [
      { work: 'Drain', at: '2027-03-22T09:30:00.000Z' },
      { work: 'Flush', hours: 2 },
      { work: 'Fill' },
    ];
    const first = await repair(app.as('chief'), { steps });
    expect(first).toMatchObject({ version: 1, steps });
    const [drain, , fill] = first.steps;

    const { body } = await save('chief', first, {
      steps: [{ id: fill.id, hours: 3 }, { work: 'Test' }, drain],
    }).expect(200);
    expect(body).toMatchObject({
      version: 2,
      steps: [{ ...fill, hours: 3 }, { work: 'Test', hours: 1 }, drain],
    });
    await save('chief', first, { steps: [{ work: 'Stale' }] }).expect(409);
    expect((await app.as('chief').get(`/api/repairs?q=${first.title}`)).body.items[0]).toEqual(body);
  });

  it('changes nothing for a record that is sent back as it came, or without its rows', async () => {
    const record = await repair(app.as('chief'), { steps: [{ work: 'Open', keyCode: '12345678901' }] });
    expect((await save('mechanic', record, record).expect(200)).body.version).toBe(1);
    expect((await save('mechanic', record, { closedOn: '2099-01-01' })).body.steps).toEqual(record.steps);
  });

  it('names the row and the field of each error, and saves none of it', async () => {
    const record = await repair(app.as('chief'));
    const other = await repair(app.as('chief'));
    const { id: testedBy } = await create(app.as('chief'), 'drivers', { name: 'Far Away', branch: 'north' });
    const steps = [
      { work: 'x', colour: 'red' },
      { hours: 0 },
      7,
      other.steps[0],
      record.steps[0],
      record.steps[0],
      { work: 'Drive', testedBy },
    ];
    expect(errorsOf(await save('mechanic', record, { title: 'New', steps }))).toEqual([
      'steps.0.colour unknown_field',
      'steps.0.work too_short',
      'steps.1.work required',
      'steps.1.hours too_small',
      'steps.2 not_object',
      'steps.3.id missing_row',
      'steps.5.id missing_row',
      'steps.6.testedBy missing_record',
    ]);
    expect(errorsOf(await save('chief', record, { steps: 'many' }))).toEqual(['steps not_list']);
    expect(errorsOf(await save('chief', record, { steps: Array(501).fill({}) }))).toEqual(['steps too_many']);
    expect([await reread(record), await reread(other)]).toEqual([record, other]);
  });

  it('lets decorators and rules see all the rows', async () => {
    expect(errorsOf(await app.as('chief').post('/api/repairs').send({ title: 'Empty' }))).toEqual([
      'steps too_few',
    ]);
    const record = await repair(app.as('chief'), { steps: [{ work: 'Long', hours: 40 }] });
    expect(errorsOf(await save('chief', record, { steps: [] }))).toEqual(['steps too_few']);
    expect(
      errorsOf(await save('chief', record, { steps: [{ id: record.steps[0].id }, { work: 'More' }] })),
    ).toEqual(['steps too_big']);
  });

  it('copies the rows of a record that is posted again, and leaves the original its own', async () => {
    const record = await repair(app.as('chief'));
    const copy = await repair(app.as('chief'), { steps: record.steps });
    expect(copy.steps[0].id).not.toBe(record.steps[0].id);
    expect(await reread(record)).toEqual(record);
  });

  it('obeys the scope and the editability of the record', async () => {
    const north = await repair(app.as('chief'), { branch: 'north' });
    await save('mechanic', north, { steps: [{ work: 'Mine' }] }).expect(404);
    const locked = await repair(app.as('chief'));
    await app.sql(`UPDATE repair SET title = 'Locked' WHERE id = $1`, [locked.id]);
    expect((await save('chief', await reread(locked), { steps: [{ work: 'Mine' }] })).body.code).toBe(
      'not_editable',
    );
  });

  it('lets exactly one of several saves at once win', async () => {
    const record = await repair(app.as('chief'));
    const answers = await Promise.all(
      ['Aa', 'Bb', 'Cc', 'Dd'].map((work) => save('chief', record, { steps: [{ work }] })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect(await reread(record)).toEqual(answers.find(({ ok }) => ok).body);
  });
});

describe('the history', () => {
  it("is the record's, with labels, and masks", async () => {
    const driver = await create(app.as('chief'), 'drivers', { name: 'Tess Tester' });
    const record = await repair(app.as('chief'), { steps: [{ work: 'One' }, { work: 'Two' }] });
    await save('chief', record, {
      steps: [{ ...record.steps[0], testedBy: driver.id, keyCode: '12345678901' }],
    }).expect(200);
    const history = await app.as('mechanic').get(`${at(record)}/history`);
    expect(diffs(history).slice(0, 4)).toEqual([
      'steps.0.keyCode: null > •••• 8901',
      `steps.0.testedBy: null > ${driver.id}`,
      'steps.1.work: Two > null',
      'steps.1.hours: 1 > null',
    ]);
    expect(history.body.items[0]).toMatchObject({
      user: 'chief',
      labels: {
        fields: { 'steps.0.testedBy': 'Steps 1: Tested by' },
        relations: { [`steps.0.testedBy:${driver.id}`]: 'Tess Tester' },
      },
    });
  });

  it('has what raw SQL did, which also makes an open form stale', async () => {
    const [record, other] = [await repair(app.as('chief')), await repair(app.as('chief'))];
    await app.sql(`UPDATE step SET hours = 5, internal = 'no field' WHERE repair_id = $1`, [record.id]);
    await save('chief', record, { title: 'Stale' }).expect(409);
    expect(diffs(await app.as('chief').get(`${at(record)}/history?limit=1`))).toEqual([
      'steps.0.hours: 1 > 5',
    ]);

    await app.sql(`UPDATE step SET repair_id = $2, position = 1 WHERE repair_id = $1`, [record.id, other.id]);
    expect(diffs(await app.as('chief').get(`${at(record)}/history?limit=1`))).toContain(
      'steps.0.work: Look > null',
    );
    expect(diffs(await app.as('chief').get(`${at(other)}/history?limit=1`))).toContain(
      'steps.1.work: null > Look',
    );
    await expect(app.sql('TRUNCATE step')).rejects.toThrow(/without a trace/);
  });

  it('keeps the rows of a deleted record, and one entry for its deletion', async () => {
    const record = await repair(app.as('chief'), { steps: [{ work: 'Gone' }] });
    expect((await app.as('chief').get(`${at(record)}/delete/preview`)).body.deleted).toEqual([]);
    const entries = await app.entriesOf(() => app.as('chief').delete(at(record)).expect(204));
    expect(entries.flatMap(({ operation }) => operation ?? [])).toEqual(['delete']);
    expect(entries.flatMap(({ old_values }) => old_values)).toContain('Gone');
  });
});

describe('rows that are hidden', () => {
  it('are null in the record, and absent from filters, exports, the history and the trail', async () => {
    const record = await repair(app.as('chief'), { steps: [{ work: 'Secret work' }] });
    const desk = app.as('desk');
    expect((await reread(record, 'desk')).steps).toBeNull();
    expect((await desk.get('/api/repairs?filter[steps][empty]=false')).body.items).toEqual([]);
    expect(
      (await app.as('chief').get(`/api/repairs?filter[steps][empty]=false&q=${record.title}`)).body.items,
    ).toHaveLength(1);
    for (const path of [
      '/api/repairs/export',
      `${at(record)}/history`,
      '/_keelson/audit?limit=500',
      '/_keelson/audit/export',
    ])
      expect((await desk.get(path).expect(200)).text).not.toMatch(/Secret work|steps\./);
  });

  it('are not lost by a save', async () => {
    const record = await repair(app.as('chief'));
    await save('desk', record, { title: 'Renamed at the desk', steps: [] }).expect(200);
    expect(works(await reread(record))).toEqual(['Look']);
  });
});

describe('a masked field of a row', () => {
  const keyCode = '12345678901';
  const reveal = (user: string, body: object) => app.as(user).post('/_keelson/reveal').send(body);

  it('is revealed, and logged, through its record only', async () => {
    const record = await repair(app.as('chief'), { steps: [{ work: 'Open', keyCode }] });
    const [{ id, keyCode: shown }] = record.steps;
    expect(shown).toBe('•••• 8901');
    const asked = { resource: 'repairs', id: record.id, field: `steps.${id}.keyCode` };
    const entries = await app.entriesOf(() => reveal('chief', asked).expect(200, { value: keyCode }));
    expect(entries).toMatchObject([
      { kind: 'reveal', model: 'Repair', record: String(record.id), revealed: ['steps.keyCode'] },
    ]);

    await reveal('mechanic', asked).expect(403);
    await reveal('chief', { ...asked, id: (await repair(app.as('chief'))).id }).expect(404);
    await reveal('chief', { resource: 'Step', id, field: 'keyCode' }).expect(404);
    expect(errorsOf(await save('mechanic', record, { steps: [{ id, keyCode: '99999999999' }] }))).toEqual([
      'steps.0.keyCode masked_overwrite',
    ]);
  });

  it('is raw for a bearer client that may reveal it, and a mask in an export', async () => {
    const record = await repair(app.as('chief'), {
      steps: [{ work: 'Open | close', keyCode }, { work: 'Go' }],
    });
    const [entry] = await app.entriesOf(async () =>
      expect((await reread(record, 'chief-api')).steps[0].keyCode).toBe(keyCode),
    );
    expect(entry.revealed_for).toEqual({ 'steps.keyCode': { Repair: [String(record.id)] } });
    const { text } = await app
      .as('chief-api')
      .get(`/api/repairs/export?columns=steps&filter[title]=${record.title}`);
    expect(text).toContain('"""Open | close"" | 1 |  | •••• 8901 | \nGo | 1 |  |  | "');
  });
});

describe('privacy', () => {
  const desk = ({ id }) => `/_keelson/privacy/drivers/${id}`;

  it('logs a person whom a row names as read, on a page and in an export', async () => {
    const { id: testedBy } = await create(app.as('chief'), 'drivers', { name: 'Seen In Row' });
    const record = await repair(app.as('chief'), { steps: [{ work: 'Drive', testedBy }] });
    for (const path of [at(record), '/api/repairs/export']) {
      const entries = await app.entriesOf(() => app.as('mechanic').get(path).expect(200));
      expect(entries.flatMap(({ reads }) => reads?.Driver ?? [])).toContain(String(testedBy));
    }
  });

  it('has rows in the inventory and the data file, and erases them with their history', async () => {
    const officer = app.as('officer');
    const driver = await create(app.as('chief'), 'drivers', {
      name: 'Erin Erased',
      email: 'erin@example.com',
    });
    const own = await repair(app.as('chief'), {
      driver: driver.id,
      steps: [{ work: 'Wash', keyCode: '55555551234' }],
    });
    const other = await repair(app.as('chief'), {
      steps: [{ work: 'Ask erin@example.com' }, { work: 'Wait' }],
    });

    const inventory = (await officer.get('/_keelson/privacy/inventory')).body.items;
    expect(inventory.find(({ model }) => model === 'Repair').fields).toContainEqual(
      expect.objectContaining({ name: 'steps.keyCode', label: 'Steps: Key code', keptOnErasure: false }),
    );
    const file = JSON.parse((await officer.get(`${desk(driver)}/export`).expect(200)).text);
    expect(file.records.Repair[0].steps).toMatchObject([{ work: 'Wash', keyCode: '55555551234' }]);

    const { candidates } = (await officer.get(`${desk(driver)}/erase/preview`).expect(200)).body;
    expect(candidates).toMatchObject([
      { model: 'Repair', ticked: true, labels: { field: 'Steps 1: Work', record: other.title } },
    ]);
    await officer
      .post(`${desk(driver)}/erase`)
      .send({})
      .expect(200);
    expect((await reread(own)).steps).toMatchObject([{ work: 'Wash', keyCode: null }]);
    expect(works(await reread(other))).toEqual(['Ask [erased]', 'Wait']);
    expect([...(await everywhere('erin@')), ...(await everywhere('•••• 1234'))]).toEqual([]);
  });

  it('keeps the rows of a held person, and removes the others when their time is up', async () => {
    const driver = await create(app.as('chief'), 'drivers', { name: 'Hal Held' });
    const closedOn = '2020-01-01';
    const held = await repair(app.as('chief'), {
      closedOn,
      driver: driver.id,
      steps: [{ work: 'Evidence' }],
    });
    await repair(app.as('chief'), { closedOn, steps: [{ work: 'Expired work' }] });
    await app
      .as('officer')
      .post(`${desk(driver)}/hold`)
      .send({ reason: 'A dispute' })
      .expect(({ ok }) => expect(ok).toBe(true));

    await app.nest
      .get(UnitOfWork)
      .run({ actor: serviceActor('retention') }, () => app.nest.get(RetentionJob).run());
    expect((await app.as('chief').delete(at(held))).body.code).toBe('legal_hold');
    expect(works(await reread(held))).toEqual(['Evidence']);
    expect(await everywhere('Expired work')).toEqual([]);
  });
});

it('describes rows to the browser, and offers their relations', async () => {
  const { resources } = (await app.as('mechanic').get('/_keelson/meta')).body;
  const steps = resources.find(({ name }) => name === 'repairs').fields.find(({ name }) => name === 'steps');
  expect(steps).toMatchObject({ kind: 'rows', inGrid: false });
  expect(steps.fields.map(({ name }) => name)).toEqual(['work', 'hours', 'at', 'keyCode', 'testedBy']);
  const { items } = (await app.as('mechanic').get('/api/repairs/options/steps.testedBy').expect(200)).body;
  expect(items.map(({ label }) => label)).not.toContain('Far Away');
  expect(errorsOf(await app.as('chief').get('/api/repairs?sort=steps'))).toEqual(['steps not_sortable']);
});

describe('the leak checks', () => {
  const users = (...names: string[]) => names.map((name) => ({ name, signIn: () => ({ 'x-user': name }) }));

  it('find no text of a hidden row in the trail', async () => {
    expect((await checkTrail(app.nest, { users: users('desk', 'auditor') })).probes).toBeGreaterThan(5);
  });

  it('find a masked value of a row only where it is revealed', async () => {
    await app.sql(
      `DELETE FROM keelson_privacy_holds; UPDATE repair SET title = 'Swept ' || id, branch = 'south'`,
    );
    const findings = await sweepForMarkers(app.nest, { users: users('mechanic', 'desk', 'chief') }).catch(
      (error) => error.message,
    );
    expect(findings.split('\n').filter((line) => line.includes(' leaks '))).toEqual([
      'Step.keyCode leaks through POST /_keelson/reveal to chief',
    ]);
  });
});
