import { AuditVerifier } from 'keelson/audit';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { KeyRotation } from '../../libs/core/src/keys/key-rotation.js';
import { bytesOf, csv, faultsOf, upload } from '../import/uploads.js';
import { Company, ok } from '../leave/company.js';
import { environmentFor, TEST_SECRET, useApp } from '../support/app.js';
import { itOnServer } from '../support/on-server.js';

const FIELDS = '/_keelson/custom-fields';
const app = useApp();
const company = new Company(app);
let admin, hr, clerk;

const define = (name: string, type = 'text', more = {}) =>
  admin.post(FIELDS).send({ resource: 'employees', name, label: `The ${name}`, type, ...more });
const add = async (...given: Parameters<typeof define>) => ok(await define(...given));
const redefine = async ({ id }, values: object, as = admin) =>
  as.patch(`${FIELDS}/${id}`).send({ version: ok(await admin.get(`${FIELDS}/${id}`)).version, ...values });
const read = async (id: string, as = hr) => ok(await as.get(`/api/employees/${id}`));
const save = async (id: string, custom: unknown, as = hr) =>
  as.patch(`/api/employees/${id}`).send({ version: (await read(id)).version, custom });
const list = async (query: object) => ok(await hr.get('/api/employees').query(query));
const history = async (id: string) => ok(await hr.get(`/api/employees/${id}/history`)).items;
const reveal = (as, id: string, field: string) =>
  as.post('/_keelson/reveal').send({ resource: 'employees', id, field });
const errorsOf = ({ body }) => body.errors.map(({ field, code }) => `${field} ${code}`);
const upsert = async (file: string | Buffer) => ok(await upload(hr, 'employees', file, { mode: 'upsert' }));
const undo = async ({ importId }) => ok(await hr.post(`/_keelson/imports/${importId}/undo`));
const holders = async (text: string) =>
  (
    await app.storedSql(
      `SELECT 'employee' AS name FROM employee AS row WHERE strpos(row::text, $1) > 0
      UNION SELECT 'trail' FROM keelson_audit_entries AS row WHERE strpos(row::text, $1) > 0 ORDER BY 1`,
      [text],
    )
  ).map(({ name }) => name);
const giveAdmin = (roles: string[]) =>
  app.sql(`UPDATE app_user SET roles = $1 WHERE name = 'admin'`, [roles]);

beforeAll(async () => {
  [admin, hr, clerk] = [await app.as('admin'), await app.as('hr'), await app.as('clerk')];
});

describe('a staff list with ten columns of its own', () => {
  const values = {
    costCentre: '00410',
    contract: 'Fixed term',
    probationEnd: '2031-03-31',
    floor: 3,
    bonus: { amount: '1250.50', currency: 'TRY' },
    remote: true,
    remarks: 'Starts at =9',
    taxId: 'ZQTAX55667788',
    allowance: { amount: '80.00', currency: 'EUR' },
    children: 2,
  };
  let one: string, two: string;

  beforeAll(async () => {
    await add('costCentre', 'text', { label: 'Cost centre' });
    await add('contract', 'choice', { choices: ['Permanent', 'Fixed term'] });
    for (const [name, type] of Object.entries({
      probationEnd: 'date',
      floor: 'number',
      bonus: 'money',
      remote: 'boolean',
      remarks: 'longText',
    }))
      await add(name, type);
    await add('taxId', 'text', { mask: 'last4', permission: 'employee.national_id.unmask' });
    await add('allowance', 'money', { mask: 'full' });
    await add('children', 'number', { mask: 'full' });
  });

  it('imports whole, by label or by name', async () => {
    const result = await upsert(
      csv(
        'staffNumber,name,office,hireDate,Cost centre,contract,custom.probationEnd,floor,bonus,remote,remarks,taxId,allowance,children',
        'C1,Custom One,Berlin,2030-01-01,00410,fixed term,2031-03-31,3,1250.50 TRY,yes,Starts at =9,ZQTAX55667788,80,2',
        'C2,Custom Two,Berlin,2030-01-01,,Permanent,2030-06-30,12,,no,,,,',
        'C3,Custom Three,Berlin,2030-01-01,,Casual,soon,high,,,,,,',
      ),
    );
    expect(faultsOf(result).map((fault) => fault.split(' ').slice(0, 2).join(' '))).toEqual([
      '4 contract',
      '4 custom.probationEnd',
      '4 floor',
    ]);
    [one, two] = [await app.employeeId('C1'), await app.employeeId('C2')];
    expect((await read(one, await app.bearer('hr'))).custom).toEqual(values);
    expect((await read(one)).custom).toEqual({
      ...values,
      taxId: '•••• 7788',
      allowance: '••••',
      children: '••••',
    });
    expect((await read(two)).custom).toMatchObject({
      costCentre: null,
      floor: 12,
      remote: false,
      taxId: null,
    });
    expect(await holders('ZQTAX')).toEqual([]);
  });

  it('filters, sorts, pages and searches by them, but not by a masked one', async () => {
    const idsOf = async (query: object) => (await list(query)).items.map(({ id }) => id);
    expect(await idsOf({ 'filter[custom.floor][gt]': 4 })).toEqual([two]);
    expect(await idsOf({ 'filter[custom.probationEnd][gte]': '2031-01-01' })).toEqual([one]);
    expect(await idsOf({ 'filter[custom.bonus][gt]': '1000 TRY' })).toEqual([one]);
    expect(await idsOf({ 'filter[custom.remote]': false })).toEqual([two]);
    expect(await idsOf({ q: '00410' })).toEqual([one]);
    const first = await list({ sort: '-custom.floor', limit: 1 });
    expect(first.items[0].id).toBe(two);
    expect(await idsOf({ sort: '-custom.floor', limit: 1, cursor: first.nextCursor })).toEqual([one]);
    expect(await list({ 'filter[custom.taxId]': values.taxId })).toMatchObject({ ignored: ['custom.taxId'] });
  });

  it('logs each field by itself, keeps the others, and takes a record back as it came', async () => {
    ok(await save(one, (await read(one)).custom));
    ok(await save(one, { floor: 4, costCentre: null, taxId: 'ZQTAX11113000' }));
    const [entry] = await history(one);
    expect(entry.changes).toEqual([
      { field: 'custom.costCentre', old: '00410', new: null },
      { field: 'custom.floor', old: '3', new: '4' },
      { field: 'custom.taxId', old: '•••• 7788', new: '•••• 3000' },
    ]);
    expect(entry.labels.fields['custom.costCentre']).toBe('Cost centre');
    ok(await save(one, values));
    expect((await read(one, await app.bearer('hr'))).custom).toEqual(values);
  });

  it('reveals a masked one by its permission, and lets nobody else replace it', async () => {
    expect(ok(await reveal(hr, one, 'custom.allowance')).value).toEqual(values.allowance);
    await reveal(clerk, one, 'custom.allowance').expect(403);
    expect((await save(one, { children: 2 }, clerk)).body.code).toBe('masked_overwrite');
  });

  it('names the field in each error', async () => {
    expect(errorsOf(await save(one, { nope: 1, floor: 'high', contract: 'Casual' }))).toEqual([
      'custom.nope unknown_field',
      'custom.contract not_choice',
      'custom.floor not_number',
    ]);
    expect(errorsOf(await save(one, 'text'))).toEqual(['custom not_object']);
  });

  it('audits SQL, and refuses a value that does not fit or should be encrypted', async () => {
    const set = (json: object) =>
      app.sql('UPDATE employee SET custom = custom || $1 WHERE id = $2', [JSON.stringify(json), two]);
    await set({ floor: 13 });
    expect((await history(two))[0].changes).toEqual([{ field: 'custom.floor', old: '12', new: '13' }]);
    for (const json of [
      { floor: 'x' },
      { taxId: 'plain' },
      { nope: 1 },
      { probationEnd: 'today' },
      { bonus: 5 },
    ])
      await expect(set(json)).rejects.toThrow(/has no field/);
  });

  it('exports them, and an edited export still merges after a field was added', async () => {
    const file = String(await bytesOf(hr.get('/api/employees/export?format=csv&filter[staffNumber]=C1')));
    expect(file).toMatch(/Cost centre[^]*00410.*•••• 7788/);
    await add('later');
    ok(await save(one, { floor: 7 }));
    const result = await upsert(file.replace('Fixed term', 'Permanent'));
    expect(result).toMatchObject({ updated: 1, errors: [] });
    expect((await read(one)).custom).toMatchObject({ floor: 7, contract: 'Permanent', costCentre: '00410' });
  });

  it('undoes an import field by field', async () => {
    const before = (await read(one, await app.bearer('hr'))).custom;
    const result = await upsert(
      csv('staffNumber,floor,bonus,taxId,later,probationEnd', 'C1,9,5 EUR,ZQTAX00000000,new,2032-01-01'),
    );
    ok(await save(one, { floor: 10 }));
    expect(await undo(result)).toMatchObject({ undone: 1, kept: [{ code: 'changed_since' }] });
    expect((await read(one, await app.bearer('hr'))).custom).toEqual({ ...before, floor: 10 });
  });
});

describe('defining a field', () => {
  it('is for admins, and a field cannot be deleted', async () => {
    await hr.post(FIELDS).send({ resource: 'employees', name: 'a', label: 'A', type: 'text' }).expect(403);
    await admin.delete(`${FIELDS}/${(await add('kept')).id}`).expect(403);
  });

  it.each([
    ['two words', 'text', {}, 'name field_name'],
    ['constructor', 'text', {}, 'name field_name'],
    ['costcentre', 'text', {}, 'name taken'],
    ['a', 'text', { resource: 'deals' }, 'resource not_choice'],
    ['a', 'text', { label: 'hire date' }, 'label label_taken'],
    ['a', 'text', { label: 'hıre date' }, 'label label_taken'],
    ['a', 'choice', {}, 'choices required'],
    ['a', 'choice', { choices: ['x', 'X'] }, 'choices choice_list'],
    ['a', 'date', { mask: 'last4' }, 'mask mask_needs_text'],
    ['a', 'text', { mask: 'full', permission: 'employee.salry.unmask' }, 'permission unknown_permission'],
  ])('refuses %s %s %j', async (name, type, more, error) => {
    expect(errorsOf(await define(name, type, more))).toEqual([error]);
  });

  itOnServer('holds at once in another process', async () => {
    const other = await createApp(readSettings(environmentFor(app.database), 'web'));
    try {
      await other.listen(0, '127.0.0.1');
      const { token } = ok(await hr.post('/_keelson/tokens').send({ name: 'other' }));
      const there = request.agent(await other.getUrl()).auth(token, { type: 'bearer' });
      await there.get('/api/employees?sort=custom.elsewhere').expect(422);
      await add('elsewhere');
      await there.get('/api/employees?sort=custom.elsewhere').expect(200);
    } finally {
      await other.close();
    }
  });

  it('asks new records for a required one, and leaves old ones editable', async () => {
    const sales = await app.as('sales');
    const old = ok(await sales.post('/api/companies').send({ name: 'Older' }));
    await add('region', 'text', { resource: 'companies', required: true });
    expect(errorsOf(await sales.post('/api/companies').send({ name: 'Newer' }))).toEqual([
      'custom.region required',
    ]);
    ok(await sales.patch(`/api/companies/${old.id}`).send({ version: 1, name: 'Oldest' }));
  });

  it('stops at 50 on one resource, not counting archived ones', async () => {
    const onContacts = (n: number) => define(`f${n}`, 'text', { resource: 'contacts' });
    const first = ok(await onContacts(0));
    for (let n = 1; n < 50; n++) ok(await onContacts(n));
    expect((await onContacts(50)).body.code).toBe('too_many_fields');
    const custom = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`f${n}`, `v${n}`]));
    expect(ok(await company.post('sales', '/api/contacts', { name: 'Full', custom })).custom).toEqual(custom);
    ok(await redefine(first, { archived: true }));
    ok(await onContacts(50));
    expect((await redefine(first, { archived: false })).body.code).toBe('too_many_fields');
  });
});

describe('changing a field', () => {
  it('changes its type only if every value converts', async () => {
    const field = await add('grade');
    const [a, b] = [
      await company.hire({ custom: { grade: '12' } }),
      await company.hire({ custom: { grade: '007' } }),
    ];
    const refused = await redefine(field, { type: 'number' });
    expect(refused.body.errors).toMatchObject([{ field: 'type', message: expect.stringContaining(': 1.') }]);
    expect((await read(a)).custom.grade).toBe('12');

    const imported = await upsert(csv('staffNumber,grade', `${(await read(b)).staffNumber},7`));
    ok(await redefine(field, { type: 'number' }));
    expect([(await read(a)).custom.grade, (await read(b)).custom.grade]).toEqual([12, 7]);
    expect(await undo(imported)).toMatchObject({ undone: 0, kept: [{ code: 'changed_since' }] });

    ok(await redefine(field, { type: 'choice', choices: ['7', '12', '15'] }));
    ok(await redefine(field, { choices: ['7', '12'] }));
    expect(errorsOf(await redefine(field, { choices: ['7'] }))).toEqual(['choices values_do_not_fit']);
  });

  it('keeps the values of an archived one', async () => {
    const field = await add('locker');
    const id = await company.hire({ custom: { locker: 'L9' } });
    ok(await redefine(field, { archived: true }));
    expect((await read(id)).custom).not.toHaveProperty('locker');
    ok(await save(id, { floor: 1 }));
    expect(errorsOf(await define('locker'))).toEqual(['name name_archived']);
    ok(await redefine(field, { archived: false }));
    expect((await read(id)).custom.locker).toBe('L9');
  });

  it('masks it in the records and the trail, and only who may reveal it can take that back', async () => {
    const field = await add('passport');
    const id = await company.hire({ custom: { passport: 'ZQPASS001111' } });
    ok(await save(id, { passport: 'ZQPASS002222' }));
    await bytesOf(hr.get('/api/employees/export?format=csv&filter[custom.passport]=ZQPASS002222'));
    expect(await holders('ZQPASS')).toEqual(['employee', 'trail']);

    expect((await redefine(field, { mask: 'last4' }, await app.bearer('admin'))).body.code).toBe(
      'reauth_required',
    );
    ok(await redefine(field, { mask: 'last4' }));
    expect(await holders('ZQPASS')).toEqual([]);
    expect((await history(id))[0].changes).toEqual([
      { field: 'custom.passport', old: '•••• 1111', new: '•••• 2222' },
    ]);
    expect(await app.nest.get(AuditVerifier).verify()).toMatchObject({ broken: null });

    for (const values of [{ mask: null }, { permission: 'employee.read' }, { mask: 'email' }])
      expect((await redefine(field, values)).body.code).toBe('masked_field_change');
    ok(await redefine(field, { mask: 'full' }));
    expect((await read(id, admin)).custom.passport).toBe('••••');
    expect((await history(id))[0].changes).toEqual([{ field: 'custom.passport', old: '••••', new: '••••' }]);

    await giveAdmin(['admin', 'hr']);
    ok(await redefine(field, { mask: null }));
    await giveAdmin(['admin']);
    expect((await read(id, clerk)).custom.passport).toBe('ZQPASS002222');
  });
});

describe('privacy', () => {
  it('lists, hands over and erases them, archived ones too, and finds mentions in them', async () => {
    const privacy = await app.as('privacy');
    const retired = await add('badge');
    await add('desk', 'text', { personal: false });
    const custom = { badge: 'ZQBADGE', taxId: 'ZQGONE556677', costCentre: 'ZQCENTRE', desk: 'D4' };
    const id = await company.hire({ custom });
    const colleague = await company.hire({ custom: { remarks: 'Mixed up with ZQGONE556677 once' } });
    ok(await redefine(retired, { archived: true }));

    const inventory = ok(await privacy.get('/_keelson/privacy/inventory'));
    const { fields } = (inventory.items ?? inventory).find(({ model }) => model === 'Employee');
    const listed = Object.fromEntries(fields.map((field) => [field.name, field]));
    expect(listed).toMatchObject({
      'custom.badge': { label: 'The badge', keptOnErasure: false },
      'custom.taxId': { mask: 'last4' },
    });
    expect(listed['custom.desk']).toBeUndefined();
    const file = JSON.parse(String(await bytesOf(privacy.get(`/_keelson/privacy/employees/${id}/export`))));
    expect(file.records.Employee[0]).toMatchObject({
      'custom.badge': 'ZQBADGE',
      'custom.taxId': custom.taxId,
    });

    ok(await privacy.post(`/_keelson/privacy/employees/${id}/erase`).send({}));
    expect(await app.sql('SELECT custom FROM employee WHERE id = $1', [id])).toEqual([
      { custom: { desk: 'D4' } },
    ]);
    expect((await read(colleague)).custom.remarks).toBe('Mixed up with [erased] once');
    for (const text of ['ZQBADGE', 'ZQGONE', 'ZQCENTRE']) expect(await holders(text)).toEqual([]);
  });
});

it('rotates the keys of masked ones without logging a change', async () => {
  const id = await company.hire({ custom: { children: 3, floor: 2 } });
  const entries = (await history(id)).length;
  const restart = async (env: object) => {
    await app.nest.close();
    app.nest = await createApp(readSettings({ ...environmentFor(app.database), ...env }, 'web'));
    await app.nest.listen(Number(new URL(app.url).port), '127.0.0.1');
    hr = await app.as('hr');
  };
  const KEELSON_SECRET = 'a newer secret for tests and for nothing else';
  await restart({ KEELSON_SECRET, KEELSON_OLD_SECRETS: TEST_SECRET });
  expect((await app.nest.get(KeyRotation).rotate(() => undefined)).size).toBe(1);
  await restart({ KEELSON_SECRET });
  expect(await history(id)).toHaveLength(entries);
  expect(ok(await reveal(hr, id, 'custom.children')).value).toBe(3);
}, 120_000);
