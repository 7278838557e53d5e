import { AgentsModule } from 'keelson/agents';
import { Resources } from 'keelson/core';
import { ImportModule } from 'keelson/import';
import { ResourcesModule } from 'keelson/resources';
import { WorkflowModule } from 'keelson/workflow';
import { IbanChange, Supplier, SuppliersModule } from '../../examples/recipes/approval.js';
import { ok, refusal } from '../leave/company.js';
import { FixtureApp, useFixtureApp } from '../support/fixture-app.js';

const [OLD, NEW] = ['DE02120300000000202051', 'DE89370400440532013000'];
const editing = ['read', 'create', 'update', 'import', 'iban.unmask'].map((name) => `supplier.${name}`);
const editor = [...editing, 'iban_change.read', 'iban_change.approve'];
const users = { ann: editor, bob: editor, bot: editor, buyer: ['supplier.read'] };
const actor = ({ headers: { 'x-user': name } }) =>
  users[name] && {
    id: name,
    name,
    via: name === 'bot' ? 'agent' : 'browser',
    permissions: new Set(users[name]),
  };

const app = useFixtureApp({
  entities: [Supplier, IbanChange],
  keelson: { actor },
  imports: [
    SuppliersModule,
    WorkflowModule.forRoot(),
    ImportModule.forRoot(),
    AgentsModule.forRoot({ writes: true }),
  ],
});

let count = 0;
const supplier = async (more = {}) =>
  ok(
    await app
      .as('ann')
      .post('/api/suppliers')
      .send({ name: `S${++count}`, iban: OLD, ...more }),
  );
const stored = async (id: string) =>
  (await app.sql('SELECT iban, phone FROM supplier WHERE id = $1', [id]))[0];
const waiting = (id: string) =>
  app.sql(`SELECT id FROM iban_change WHERE supplier_id = $1 AND state = 'submitted'`, [id]);
const approve = (user: string, id: string) =>
  app.as(user).post(`/api/iban-changes/${id}/transitions/approve`).send({});
const values = { iban: NEW, phone: '555' };
const upsert = ({ name }) =>
  app
    .as('ann')
    .post('/api/suppliers/import')
    .send({ csv: `name,iban,phone\n${name},${NEW},555`, options: { mode: 'upsert' } });

describe('a field that changes only by approval', () => {
  it.each([
    [
      'the API',
      ({ id, version }) =>
        app
          .as('ann')
          .patch(`/api/suppliers/${id}`)
          .send({ version, ...values }),
    ],
    [
      'a bulk change',
      ({ id }) =>
        app
          .as('ann')
          .post('/api/suppliers/bulk')
          .send({ action: 'update', ids: [id], values }),
    ],
    ['an import', upsert],
    [
      'an agent',
      ({ id, version }) =>
        app
          .as('bot')
          .post('/_keelson/mcp')
          .accept('application/json, text/event-stream')
          .send({
            jsonrpc: '2.0',
            id: 1,
            method: 'tools/call',
            params: { name: 'save_suppliers', arguments: { id, version, values } },
          }),
    ],
  ])('waits when %s changes it, while the rest is saved', async (path, save) => {
    // An agent can fill a masked field, and never overwrite one.
    const iban = path === 'an agent' ? null : OLD;
    const record = await supplier({ iban });
    const { text } = await save(record);
    expect(text).toMatch(/Not applied yet: Iban/i);
    expect(text).not.toContain(NEW);
    expect(await stored(record.id)).toEqual({ iban, phone: '555' });

    const [request, ...others] = await waiting(record.id);
    ok(await approve('bob', request.id));
    expect([await stored(record.id), others, await waiting(record.id)]).toEqual([values, [], []]);
  });

  it('waits when an undo would change it back', async () => {
    const record = await supplier();
    const declared = app.nest.get(Resources).of(Supplier).declaration;
    const { byApproval } = declared;
    // An import from before the field was declared.
    declared.byApproval = undefined;
    const { importId } = ok(await upsert(record));
    declared.byApproval = byApproval;

    const { kept } = ok(await app.as('ann').post(`/_keelson/imports/${importId}/undo`).send({}));
    expect(kept).toMatchObject([{ code: 'held' }]);
    expect(await stored(record.id)).toEqual({ iban: NEW, phone: null });
    ok(await approve('bob', (await waiting(record.id))[0].id));
    expect((await stored(record.id)).iban).toBe(OLD);
  });

  it('is named in the record, and is not approved by whoever asked', async () => {
    const { id, version, _can } = await supplier();
    expect(_can.byApproval).toEqual(['iban']);
    const { body } = await app
      .as('ann')
      .patch(`/api/suppliers/${id}`)
      .send({ version, iban: NEW })
      .expect(202);
    expect(refusal(await approve('ann', body._held.id))).toBe('403 own_record');
    expect((await stored(id)).iban).toBe(OLD);
  });

  it('asks nobody about a value that is sent back unchanged', async () => {
    const record = await supplier();
    await app
      .as('ann')
      .patch(`/api/suppliers/${record.id}`)
      .send({ ...record, iban: OLD })
      .expect(200);
    expect(await waiting(record.id)).toEqual([]);
  });

  it.each([
    [{ fields: { ibam: () => true }, waitsIn: Supplier }, /"ibam" is not a column/],
    [{ fields: { iban: () => true }, waitsIn: Supplier }, /must be a resource with a "propose" rule/],
    [{ fields: { iban: () => true }, waitsIn: Supplier, reauth: ['name'] }, /"name" is in byApproval.reauth/],
  ])('stops the boot at a mistake in its declaration (%#)', async (byApproval, message) => {
    const broken = new FixtureApp();
    const imports = [
      ResourcesModule.forFeature({ entity: Supplier, path: 'suppliers', byApproval } as never),
    ];
    await expect(broken.start({ entities: [Supplier], imports })).rejects.toThrow(message);
    await broken.stop();
  });
});

describe('a changeable field', () => {
  it('opens that field of that row, one record at a time', async () => {
    const [own, other] = [await supplier({ buyer: 'buyer' }), await supplier()];
    const buyer = app.as('buyer');
    const read = async ({ id }) => ok(await buyer.get(`/api/suppliers/${id}`));
    const save = ({ id, version }, body) => buyer.patch(`/api/suppliers/${id}`).send({ ...body, version });
    expect((await read(own))._can).toMatchObject({ update: true, only: ['phone'] });
    expect((await read(other))._can).toEqual({ update: false, delete: false, reveal: [] });

    expect(refusal(await save(other, { phone: '1' }))).toBe('403 forbidden');
    expect(refusal(await save(own, { phone: '1', name: 'Mine' }))).toBe('403 not_changeable');
    const bulk = { action: 'update', ids: [own.id], values: { phone: '1' } };
    await buyer.post('/api/suppliers/bulk').send(bulk).expect(403);
    expect((await stored(own.id)).phone).toBeNull();

    expect(ok(await save(own, { ...(await read(own)), phone: '2' })).phone).toBe('2');
  });
});
