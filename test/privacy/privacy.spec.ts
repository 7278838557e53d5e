import { AuditVerifier } from 'keelson/audit';
import { Models, serviceActor, UnitOfWork } from 'keelson/core';
import { Jobs } from 'keelson/jobs';
import { Mailer } from 'keelson/notifications';
import { drainQueue } from 'keelson/testing';
import { jest } from '@jest/globals';
import { optionMistakes } from '../../libs/privacy/src/map/check-options.js';
import { PRIVACY_OPTIONS, privacyOptions } from '../../libs/privacy/src/privacy.options.js';
import { useApp } from '../support/app.js';
import { findInDatabase } from './find-in-database.js';

const app = useApp();

let hr, privacy, office: string;
let serial = 0;

beforeAll(async () => {
  [hr, privacy] = [await app.as('hr'), await app.as('privacy')];
  [{ id: office }] = await app.sql(`SELECT id FROM office WHERE name = 'Berlin'`);
  await giveReason('Routine work');
});
afterEach(() => void jest.restoreAllMocks());

const desk = (id: string, rest = '') => `/_keelson/privacy/employees/${id}${rest}`;
const giveReason = (reason: string) =>
  hr.post('/_keelson/reason').send({ screen: 'cases', reason }).expect(200);
const create = async (resource: string, values: object, client = hr) => {
  const answer = await client.post(`/api/${resource}`).send(values);
  expect(answer.body).toHaveProperty('id');
  return answer.body.id as string;
};
const hire = (values: object = {}) =>
  create('employees', {
    staffNumber: `T${++serial}`,
    name: `Person No${serial}`,
    office,
    hireDate: '2020-01-06',
    ...values,
  });
const verify = async () => (await app.nest.get(AuditVerifier).verify()).broken;

describe('finding a person', () => {
  it('finds employees and contacts by name or number, and never by a masked value', async () => {
    await create(
      'contacts',
      { name: 'Işık Quorn', email: 'hidden.quorn@example.com' },
      await app.as('sales'),
    );
    await hire({ name: 'Isik Quorn', staffNumber: 'Q-77' });
    const find = async (q: string) =>
      (await privacy.get('/_keelson/privacy/people').query({ q })).body.items
        .map(({ resource }) => resource)
        .sort();
    expect([await find('IŞIK quorn'), await find('q-77'), await find('hidden.quorn')]).toEqual([
      ['contacts', 'employees'],
      ['employees'],
      [],
    ]);
  });

  it('answers 404 for what is not a person, and 403 to others', async () => {
    for (const path of [`offices/${office}`, 'employees/nonsense', `employees/${crypto.randomUUID()}`])
      await privacy.get(`/_keelson/privacy/${path}/access`).expect(404);
    for (const path of ['people?q=ab', 'holds', 'inventory', 'overview'])
      await hr.get(`/_keelson/privacy/${path}`).expect(403);
  });
});

describe('the access report', () => {
  it('lists reads, reveals, API reads and exports that included the person, and no others', async () => {
    const [id, other] = [
      await hire({ department: 'Reported', iban: 'DE89370400440532013000' }),
      await hire(),
    ];
    const clerk = await app.as('clerk');
    await clerk.get('/api/employees?filter[department]=Reported');
    await clerk.post('/_keelson/reveal').send({ resource: 'employees', id, field: 'iban' }).expect(403);
    await hr.post('/_keelson/reveal').send({ resource: 'employees', id, field: 'iban' });
    await (await app.bearer('hr2')).get(`/api/employees/${id}`);
    await clerk.get('/api/employees/export?format=csv&filter[department]=Reported');
    await clerk.get('/api/employees/export?format=csv&filter[department]=Engineering');
    await clerk.get(`/api/employees/${other}`);

    const first = (await privacy.get(desk(id, '/access?limit=3'))).body;
    const rest = (await privacy.get(desk(id, `/access?cursor=${first.nextCursor}`))).body;
    expect(
      [...first.items, ...rest.items].map(({ user, kind, screen, revealed }) => [
        user,
        kind,
        screen,
        revealed,
      ]),
    ).toEqual([
      ['clerk', 'export', 'employees', undefined],
      ['hr2', 'reveal', 'employees', ['iban']],
      ['hr', 'reveal', 'employees', ['iban']],
      ['clerk', 'read', 'employees', undefined],
      ['hr', 'read', 'employees', undefined],
    ]);
  });

  it('pages through a person who is read all the time', async () => {
    const id = await hire();
    await app.sql(
      `INSERT INTO keelson_audit_entries (user_name, kind, reads) SELECT 'u' || n, 'read', $1 FROM generate_series(1, 1100) n`,
      [{ Employee: [id] }],
    );
    const users: string[] = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await privacy.get(desk(id, `/access?limit=400${cursor && `&cursor=${cursor}`}`));
      users.push(...body.items.map(({ user }) => user));
      cursor = body.nextCursor;
    }
    expect(users).toEqual([...Array.from({ length: 1100 }, (_, index) => `u${1100 - index}`), 'hr']);
  });

  it('gives employees their own, with dates and screens, and no name or free text', async () => {
    const [elif, employee] = [await app.employeeId(1001), await app.as('employee')];
    await create('cases', { employee: await hire(), title: 'Another matter' });
    await giveReason('Preparing her appraisal');
    await create('cases', { employee: elif, title: 'Appraisal' });
    await giveReason('Complaint against someone else');
    await hr.get('/api/cases');
    await giveReason('Routine work');

    const { body, text } = await employee.get(desk(elif, '/access?view=officer')).expect(200);
    const labels = { kind: 'View', screen: expect.any(String), revealed: [] };
    const seen = { at: expect.stringMatching(/^\d{4}-\d\d-\d\d$/), kind: 'read', screen: 'cases', labels };
    expect(body.items.slice(0, 2)).toEqual([seen, seen]);
    expect(text).not.toMatch(/"hr"|"user"|someone else|appraisal/);
    await employee.get(desk(await app.employeeId(1002), '/access')).expect(403);
  });
});

describe('the data file', () => {
  it('holds their records unmasked, with their history, and is logged as a reveal', async () => {
    const id = await hire({ nationalId: '12345678901', salary: { amount: '980.50', currency: 'EUR' } });
    await create('cases', { employee: id, title: 'Filed', details: 'In confidence' });
    const { body, headers } = await privacy.get(desk(id, '/export')).expect(200);
    expect(headers['content-disposition']).toMatch(/^attachment/);
    expect(body.records).toMatchObject({
      Employee: [
        {
          nationalId: '12345678901',
          salary: { amount: '980.50' },
          hireDate: '2020-01-06',
          office: { label: 'Berlin' },
        },
      ],
      Case: [{ details: 'In confidence' }],
    });
    expect(body.history.map(({ model }) => model)).toEqual(['Employee', 'Case']);
    expect(
      (await privacy.get(`/_keelson/audit?filter[record]=${id}&filter[kind]=reveal`)).body.items,
    ).toMatchObject([{ user: 'privacy', revealed: expect.arrayContaining(['nationalId', 'salary']) }]);
  });

  it('needs its own permission and a fresh sign-in, as erasure does, and logs the refusals', async () => {
    const id = await hire();
    for (const client of [hr, await app.bearer('privacy')]) {
      await client.get(desk(id, '/export'));
      await client.post(desk(id, '/erase'));
    }
    const { body } = await privacy.get(`/_keelson/audit?filter[record]=${id}&filter[ok]=false&sort=at`);
    expect(body.items.map(({ action, problem }) => `${action} ${problem}`)).toEqual([
      'privacy.export forbidden',
      'privacy.erase forbidden',
      'privacy.export reauth_required',
      'privacy.erase reauth_required',
    ]);
  });
});

describe('erasure', () => {
  it('leaves none of the planted values anywhere in the database, and the trail verifies', async () => {
    const own = {
      staffNumber: 'ZX-90417',
      name: 'Zübeyde Quillfeather',
      email: 'zq@planted.example',
      jobTitle: 'Planted title',
      address: '7 Planted Lane',
      phone: '+44 20 7946 0917',
      emergencyContact: 'Planted Cousin, 020 7946 0918',
      birthDate: '1971-03-09',
      nationalId: '90817263545',
      privateEmail: 'zube@home-planted.example',
      iban: 'GB82WEST12345698765432',
      notes: 'planted-note',
    };
    const id = await hire({ ...own, name: 'Zübeyde Maidenname', manager: await app.employeeId(1002) });
    await hr.patch(`/api/employees/${id}`).send({ version: 1, name: own.name }).expect(200);
    await app.sql(
      `INSERT INTO app_user (name, display_name, email, employee_id) VALUES ('zquill', $1, $2, $3)`,
      [own.name, own.email, id],
    );
    await app.sql(`UPDATE app_user SET subject = 'planted-subject' WHERE name = 'zquill'`);
    await app.nest
      .get(UnitOfWork)
      .run({ actor: serviceActor('zquill') }, () =>
        app.nest.get(Mailer).send({ to: own.email, subject: 'Hello', text: 'planted-mail', about: [] }),
      );
    await app.sql(`INSERT INTO keelson_audit_entries (user_name, kind) VALUES ('zquill', 'sign-in')`);

    const leave = await create('leave-requests', {
      employee: id,
      type: 'unpaid',
      startDate: '2027-06-07',
      endDate: '2027-06-08',
      note: 'planted-leave',
    });
    await hr.post(`/api/leave-requests/${leave}/transitions/submit`).send({}).expect(200);
    await (
      await app.as('manager')
    )
      .post(`/api/leave-requests/${leave}/transitions/reject`)
      .send({ comment: 'planted-comment' })
      .expect(200);
    await giveReason('planted-reason');
    await create('cases', { employee: id, title: 'planted-case' });
    await hr
      .delete(`/api/cases/${await create('cases', { employee: id, title: 'planted-deleted-case' })}`)
      .expect(204);
    await hr.get('/api/cases');
    await giveReason(`About ${own.name}`);
    const witness = await create('cases', {
      employee: await hire({ notes: `Mentor: ${own.name}` }),
      title: 'Witness',
      details: `Saw ${own.name.toUpperCase()} leave`,
    });
    await giveReason('Routine work');
    await hr.get('/api/employees/export').query({ format: 'csv', 'filter[name]': own.name }).expect(200);
    await hr
      .post('/_keelson/views')
      .send({ resource: 'employees', name: 'Her', query: `q=${own.staffNumber}` })
      .expect(201);

    const planted = [...Object.values(own), 'Maidenname', 'zquill', 'planted'];
    expect(
      new Set((await findInDatabase(app, ...planted)).map((hit) => hit.split(':')[0])).size,
    ).toBeGreaterThanOrEqual(8);
    const preview = (await privacy.get(desk(id, '/erase/preview')).expect(200)).body;
    const candidates = preview.candidates.map((candidate) => candidate.id);
    const receipt = await privacy.post(desk(id, '/erase')).send({ candidates }).expect(200);

    expect(await findInDatabase(app, ...planted)).toEqual([]);
    expect(await verify()).toBeNull();
    expect((await hr.get(`/api/cases/${witness}`)).body.details).toBe('Saw [erased] leave');
    expect((await hr.get(`/api/leave-requests/${leave}`)).body).toMatchObject({
      days: 2,
      note: null,
      employee: { label: '[erased]' },
    });
    expect(planted.filter((value) => receipt.text.includes(value))).toEqual([]);
    const outline = (items) =>
      items.map(({ name, outcome, count }) => [name, outcome, name === 'trail' || count]);
    expect(outline(receipt.body.erased)).toEqual(expect.arrayContaining(outline(preview.goes)));
    expect(preview.stays).toContainEqual(
      expect.objectContaining({
        name: 'LeaveRequest',
        labels: expect.objectContaining({ why: expect.stringContaining('balances') }),
      }),
    );
    expect((await privacy.get(desk(id))).body.receipts).toEqual([receipt.body]);
  });

  it('erases a contact with their activities, and leaves a namesake alone', async () => {
    const sales = await app.as('sales');
    const id = await create('contacts', { name: 'Same Name', phone: '+49 30 5550177' }, sales);
    const namesake = await create('contacts', { name: 'Same Name' }, sales);
    await create('activities', { contact: id, subject: 'contact-marker' }, sales);
    await create('companies', { name: 'Callers', notes: 'Ring +49 30 5550177 first' }, sales);
    await privacy.post(`/_keelson/privacy/contacts/${id}/erase`).expect(200);

    expect(await findInDatabase(app, 'contact-marker', '5550177')).toEqual([]);
    expect((await sales.get(`/api/contacts/${namesake}`)).body.name).toBe('Same Name');
    expect((await sales.get(`/api/contacts/${namesake}/history`)).text).toContain('"new":"Same Name"');
  });

  it('takes nothing from a user, a longer name or a common word that a contact is called like', async () => {
    const sales = await app.as('sales');
    const leave = await create('leave-requests', {
      employee: await hire(),
      type: 'unpaid',
      startDate: '2027-06-07',
      endDate: '2027-06-08',
    });
    await hr
      .post(`/api/leave-requests/${leave}/transitions/submit`)
      .send({ comment: 'Ask Ali Canbaz at Reception' })
      .expect(200);
    const stored = async () => [
      await app.sql('SELECT * FROM keelson_workflow_moves WHERE record = $1', [leave]),
      await app.sql('SELECT * FROM keelson_audit_entries WHERE record = $1 ORDER BY id', [leave]),
    ];
    const before = await stored();
    const { displayName } = (await hr.get('/_keelson/meta')).body.user;
    for (const name of [displayName, 'Ali Can', 'Reception'])
      await privacy
        .post(`/_keelson/privacy/contacts/${await create('contacts', { name }, sales)}/erase`)
        .expect(200);
    expect(await stored()).toEqual(before);
  });

  it('finds and erases someone whose record was deleted', async () => {
    await hr.delete(`/api/employees/${await hire({ name: 'Gone Already' })}`).expect(204);
    const { items } = (await privacy.get('/_keelson/privacy/people?q=gone al')).body;
    expect(items).toMatchObject([{ label: 'Gone Already', deleted: true }]);
    await privacy.post(desk(items[0].id, '/erase')).expect(200);
    expect(await findInDatabase(app, 'Gone Already')).toEqual([]);
  });

  it('is blocked by a legal hold until that is lifted', async () => {
    const id = await hire({ name: 'Held Person' });
    await privacy.post(desk(id, '/hold')).send({ reason: 'Open lawsuit' }).expect(201);
    await privacy.post(desk(id, '/hold')).send({ reason: 'Again' }).expect(409);
    const { displayName } = (await privacy.get('/_keelson/me')).body;
    expect((await privacy.get(desk(id, ''))).body.displayNames).toEqual({ privacy: displayName });
    expect((await privacy.post(desk(id, '/erase')).expect(409)).body.code).toBe('legal_hold');
    expect((await privacy.get('/_keelson/privacy/holds')).body.items).toMatchObject([
      { label: 'Held Person', hold: { reason: 'Open lawsuit' } },
    ]);
    expect((await hr.get(`/api/employees/${id}/history`)).text).not.toContain('lawsuit');
    await privacy.delete(desk(id, '/hold')).expect(204);
    await privacy.post(desk(id, '/erase')).expect(200);
    expect(await findInDatabase(app, 'Held Person', 'Open lawsuit')).toEqual([]);
  });

  it("leaves a held person's records as they are, and says so", async () => {
    const [id, held] = [await hire({ name: 'Named Witness' }), await hire()];
    const evidence = await create('cases', {
      employee: held,
      title: 'Evidence',
      details: 'Named Witness saw it',
    });
    await privacy.post(desk(held, '/hold')).send({ reason: 'Open lawsuit' });
    const { body } = await privacy.post(desk(id, '/erase')).expect(200);
    expect(body.kept).toContainEqual(expect.objectContaining({ name: 'held_mentions', count: 1 }));
    expect((await hr.get(`/api/cases/${evidence}/history`)).text).toContain('Named Witness saw it');
  });

  it('erases nothing when one part fails, when asked for an unknown option, or of the officer themselves', async () => {
    const id = await hire({ name: 'Still Here' });
    await privacy.post(desk(id, '/erase')).send({ dryRun: true }).expect(422);
    await privacy.post(desk(await app.employeeId(1009), '/erase')).expect(409);
    await app.sql('ALTER TABLE keelson_privacy_receipts ADD CONSTRAINT broken CHECK (false) NOT VALID');
    expect((await privacy.post(desk(id, '/erase'))).ok).toBe(false);
    await app.sql('ALTER TABLE keelson_privacy_receipts DROP CONSTRAINT broken');
    expect(await findInDatabase(app, 'Still Here')).toEqual(
      expect.arrayContaining(['employee: Still Here', 'keelson_audit_entries: Still Here']),
    );
    expect(await verify()).toBeNull();
  });
});

describe('oversight', () => {
  it('lists each personal field with its mask and who may reveal it', async () => {
    const { items } = (await privacy.get('/_keelson/privacy/inventory')).body;
    const field = (model: string, name: string) =>
      items.find((item) => item.model === model).fields.find((each) => each.name === name);
    expect(field('Employee', 'iban')).toMatchObject({
      mask: 'last4',
      reveal: { permission: 'employee.iban.unmask', users: Array(3).fill(expect.any(String)) },
    });
    expect([
      field('Contact', 'email').reveal.perRecord,
      field('Employee', 'name').mask,
      field('Employee', 'office'),
    ]).toEqual([true, null, undefined]);
  });

  it('counts reveals, refusals and large exports by user', async () => {
    const lead = await app.as('sales-lead');
    const [{ id }] = await app.sql('SELECT id FROM contact LIMIT 1');
    await lead.post('/_keelson/reveal').send({ resource: 'contacts', id, field: 'email' }).expect(200);
    await lead.post(desk(id, '/erase')).expect(403);
    await lead.post('/api/contacts').send({}).expect(422);
    await app.sql(
      `INSERT INTO contact (name, owner_id) SELECT 'Bulk ' || n, owner_id FROM generate_series(1, 500) n, contact WHERE id = $1`,
      [id],
    );
    await lead.get('/api/contacts/export?format=csv&q=Bulk').expect(200);
    const { items } = (await privacy.get('/_keelson/privacy/overview')).body;
    expect(items.find(({ user }) => user === 'sales-lead')).toMatchObject({
      reveals: 1,
      refusals: 1,
      exports: 1,
      largeExports: 1,
    });
  });
});

describe('retention', () => {
  async function runWith(retention: object) {
    const options = app.nest.get(PRIVACY_OPTIONS);
    jest.replaceProperty(options, 'retention', { ...options.retention, ...retention });
    await app.nest
      .get(UnitOfWork)
      .run({ actor: serviceActor('test') }, () => app.nest.get(Jobs).trigger('privacy.retention'));
    await drainQueue(app.nest);
    expect(await verify()).toBeNull();
  }

  it('erases people and deletes records whose time is up, once it is configured, and honours holds', async () => {
    const leaver = (name: string, endDate: string) => hire({ name, hireDate: '2001-01-01', endDate });
    await leaver('Long Gone', '2005-01-01');
    await leaver('Just Left', app.clock.today());
    await privacy.post(desk(await leaver('Gone Held', '2005-01-01'), '/hold')).send({ reason: 'Tax audit' });
    const old = await create(
      'activities',
      { subject: 'Stale note', company: (await app.sql('SELECT id FROM company LIMIT 1'))[0].id },
      await app.as('sales'),
    );
    await app.sql(`UPDATE activity SET created_at = '2005-01-01' WHERE id = $1`, [old]);
    const left = async () =>
      new Set(
        (await findInDatabase(app, 'Long Gone', 'Just Left', 'Gone Held', 'Stale note')).map(
          (hit) => hit.split(': ')[1],
        ),
      );

    await runWith({});
    expect((await left()).size).toBe(4);
    await runWith({
      records: { Employee: { from: 'endDate', days: 3650 }, Activity: { from: 'createdAt', days: 3650 } },
    });
    expect(await left()).toEqual(new Set(['Just Left', 'Gone Held']));
  });

  it('prunes the trail by model', async () => {
    await app.sql(`INSERT INTO keelson_audit_entries (at, user_name, kind, model)
      SELECT '2015-01-01', 'old', 'read', unnest(ARRAY['Employee', 'Company', NULL])`);
    await runWith({ trail: { Employee: 36_500, '*': 3650 } });
    expect(await app.sql(`SELECT model FROM keelson_audit_entries WHERE user_name = 'old'`)).toEqual([
      { model: 'Employee' },
    ]);
  });

  it("removes the digests of former values with their model's trail, except under a hold", async () => {
    const [free, held] = [
      await hire({ nationalId: '11122233344' }),
      await hire({ nationalId: '55566677788' }),
    ];
    await privacy.post(desk(held, '/hold')).send({ reason: 'Tax audit' }).expect(201);
    await app.sql('UPDATE employee SET national_id = NULL WHERE id = ANY ($1)', [[free, held]]);
    const aged = await app.sql(
      `UPDATE keelson_privacy_former_values SET replaced_at = '2005-01-01' WHERE record = ANY ($1) RETURNING record`,
      [[free, held]],
    );
    await runWith({ trail: { Employee: 3650 } });
    expect(aged).toHaveLength(2);
    expect(
      await app.sql(`SELECT record FROM keelson_privacy_former_values WHERE replaced_at < '2006-01-01'`),
    ).toEqual([{ record: held }]);
  });

  it('stops the boot for a name that does not exist', () => {
    const options = privacyOptions.parse({
      models: { Employee: { onErasure: 'delete' }, Office: {}, Case: { keep: ['titel'] } },
      retention: { records: { Employee: { from: 'name', days: 1 } }, trail: { Emploee: 1 } },
    });
    expect(optionMistakes(options, app.nest.get(Models))).toEqual(
      ['always blanked', 'belongs to no person', '"titel"', '"name" is not', 'Emploee: there is no such'].map(
        (words) => expect.stringContaining(words),
      ),
    );
  });
});
