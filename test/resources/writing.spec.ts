import { useFixtureApp } from '../support/fixture-app.js';
import { admit, clinic } from './clinic.js';

const app = useFixtureApp(clinic);
beforeAll(() => app.sql(admit));

let serial = 0;
const create = async (values = {}) =>
  (
    await app
      .as('chief')
      .post('/api/patients')
      .send({ name: `New ${++serial}`, ward: 'east', ...values })
      .expect(201)
  ).body;
const save = (user: string, { id, version }, values: object) =>
  app
    .as(user)
    .patch(`/api/patients/${id}`)
    .send({ version, ...values });
const stored = async ({ id }) => (await app.sql('SELECT * FROM patient WHERE id = $1', [id]))[0];
const codesOf = ({ body }) => body.errors.map(({ field, code }) => `${field} ${code}`);

describe('saving', () => {
  it('names each bad field', async () => {
    const input = {
      name: 'x',
      bed: 40_000,
      diagnosis: 'cold',
      passport: '•••• 1111',
      debt: { amount: '1.005', currency: 'EUR' },
      deletedAt: null,
    };
    expect(codesOf(await app.as('chief').post('/api/patients').send(input).expect(422))).toEqual([
      'deletedAt unknown_field',
      'name too_short',
      'ward required',
      'diagnosis not_choice',
      'bed out_of_range',
      'passport mask_as_value',
      'debt too_precise',
    ]);
  });

  it('refuses an edited mask, rather than take it for no change', async () => {
    const patient = await create({ passport: 'X123456789' });
    expect(codesOf(await save('chief', patient, { passport: '•••• 6789, renewed' }).expect(422))).toEqual([
      'passport mask_as_value',
    ]);
  });

  it('reports a taken value at its field', async () => {
    expect(codesOf(await save('chief', await create(), { name: 'Omar' }).expect(422))).toEqual([
      'name taken',
    ]);
  });

  it('changes nothing when a record is sent back as it came, and still logs the save', async () => {
    const { id } = await create({ passport: 'X123456789', debt: '5', diagnosis: 'flu' });
    for (const user of ['chief', 'nurse', 'chief-api']) {
      const { body } = await app.as(user).get(`/api/patients/${id}`);
      const entries = await app.entriesOf(() => save(user, body, body).expect(200, body));
      expect(entries).toContainEqual(
        expect.objectContaining({ kind: 'update', ok: true, record: String(id) }),
      );
    }
    expect(await stored({ id })).toMatchObject({ version: 1, passport: 'X123456789', diagnosis: 'flu' });
  });

  it('lets exactly one of ten simultaneous saves win', async () => {
    const patient = await create();
    const answers = await Promise.all(
      Array.from({ length: 10 }, (_, bed) => save('chief', patient, { bed })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
    expect(answers.find(({ status }) => status === 409).body).toMatchObject({
      code: 'version_conflict',
      version: 2,
    });
  });

  it('refuses to change a record that is not editable, yet takes it back as it came', async () => {
    const { id } = await create();
    await app.sql('UPDATE patient SET bed = 99 WHERE id = $1', [id]);
    const { body } = await app.as('chief').get(`/api/patients/${id}`);
    await save('chief', body, body).expect(200, body);
    expect((await save('chief', body, { bed: 1 }).expect(403)).body.code).toBe('not_editable');
  });

  it('needs the version', async () => {
    expect(
      codesOf(await save('chief', { ...(await create()), version: undefined }, { bed: 1 }).expect(422)),
    ).toEqual(['version required']);
  });

  it('refuses to move a record out of the caller’s scope, and logs the refusal without a diff', async () => {
    const patient = await create();
    const entries = await app.entriesOf(() => save('nurse', patient, { ward: 'west' }).expect(403));
    expect(entries).toMatchObject([
      { ok: false, model: 'Patient', record: String(patient.id), fields: null },
    ]);
    expect((await stored(patient)).ward).toBe('east');
  });

  it('treats a relation to a record out of scope like one to a missing record', async () => {
    for (const patient of [4, 999, 'x']) {
      expect(
        codesOf(await app.as('nurse').post('/api/visits').send({ purpose: 'call', patient }).expect(422)),
      ).toEqual(['patient missing_record']);
    }
  });

  it('soft-deletes where the entity does', async () => {
    const patient = await create();
    await app.as('chief').delete(`/api/patients/${patient.id}?version=7`).expect(409);
    await app.as('chief').delete(`/api/patients/${patient.id}`).expect(204);
    await app.as('chief').get(`/api/patients/${patient.id}`).expect(404);
    expect((await stored(patient)).deleted_at).not.toBeNull();
  });
});

describe('a masked field, for someone who cannot reveal it', () => {
  it('can be filled once, and is then masked for them too', async () => {
    expect((await save('nurse', await create(), { passport: 'X123456789' }).expect(200)).body.passport).toBe(
      '•••• 6789',
    );
  });

  it.each([
    ['another value', 'Y000000000'],
    ['the right guess', 'X123456789'],
    ['nothing', null],
  ])('cannot be overwritten with %s', async (_, passport) => {
    const patient = await create({ passport: 'X123456789' });
    expect((await save('nurse', patient, { passport }).expect(403)).body.code).toBe('masked_overwrite');
    await save('chief', patient, { passport }).expect(200);
    expect((await stored(patient)).passport).toBe(passport);
  });
});

describe('bulk actions', () => {
  const bulk = (user: string, query: string, body: object) =>
    app.as(user).post(`/api/patients/bulk?${query}`).send(body);

  it('change all that match, with an entry for each', async () => {
    await Promise.all([
      create({ doctor: 'bulk' }),
      create({ doctor: 'bulk' }),
      create({ doctor: 'bulk', ward: 'west' }),
    ]);
    const change = () =>
      bulk('nurse', 'filter[doctor][eq]=bulk', { action: 'update', all: true, values: { bed: 9 } }).expect(
        ({ body }) => expect(body).toEqual({ done: 2, failed: [], importId: expect.any(String) }),
      );
    expect((await app.entriesOf(change)).map(({ new_values }) => new_values)).toEqual([['9'], ['9']]);
  });

  it('leave alone the exceptions to "all", which a list of ids cannot have', async () => {
    const [spared, other] = [await create({ doctor: 'except' }), await create({ doctor: 'except' })];
    const change = { action: 'update', values: { bed: 8 }, except: [spared.id] };
    await bulk('nurse', '', { ...change, ids: [other.id] }).expect(422);
    const { body } = await bulk('nurse', 'filter[doctor][eq]=except', { ...change, all: true });
    expect(body).toMatchObject({ done: 1, failed: [] });
    expect([(await stored(spared)).bed, (await stored(other)).bed]).toEqual([null, 8]);
  });

  it('give an outcome for each record that fails, and keep the rest', async () => {
    const [first, second] = [await create(), await create()];
    const { body } = await bulk('nurse', '', {
      action: 'update',
      ids: [first.id, second.id, 4],
      values: { name: 'Only one' },
    }).expect(200);
    expect(body).toMatchObject({
      done: 1,
      failed: [
        { id: second.id, code: 'invalid' },
        { id: 4, label: '4', code: 'not_found' },
      ],
    });
    expect((await stored(first)).name).toBe('Only one');
  });

  it('take a masked filter only from someone who may use it', async () => {
    await create({ passport: 'BULK000001' });
    const body = { action: 'delete', all: true };
    expect((await bulk('nurse', 'filter[passport][eq]=BULK000001', body).expect(403)).body.code).toBe(
      'masked_filter',
    );
    await bulk('chief', 'filter[passport][eq]=BULK000001', body).expect(200, { done: 1, failed: [] });
  });

  it('refuse to guess which records are meant', async () => {
    await bulk('chief', '', { action: 'delete' }).expect(422);
  });
});

describe('saved views', () => {
  const view = {
    resource: 'patients',
    name: 'Mine',
    query: 'filter[bed][eq]=3&filter[debt][gt]=100&sort=-debt,name',
    columns: ['name'],
  };

  it('lose the parts that their owner may not ask, and belong to that owner alone', async () => {
    const { body } = await app.as('nurse').post('/_keelson/views').send(view).expect(201);
    expect({ ...body, query: decodeURIComponent(body.query) }).toMatchObject({
      query: 'filter[bed][eq]=3&sort=name',
      ignored: ['debt'],
    });
    await app.as('chief').get('/_keelson/views?resource=patients').expect(200, { items: [] });
    await app.as('chief').delete(`/_keelson/views/${body.id}`).expect(404);
    await app.as('nurse').delete(`/_keelson/views/${body.id}`).expect(204);
  });
});
