import { Audited, EncryptedColumn, Field, Masked, MaskedColumn, Money } from 'keelson/core';
import { ImportModule } from 'keelson/import';
import { ResourcesModule } from 'keelson/resources';
import {
  DataSource,
  Entity,
  Equal,
  In,
  IsNull,
  Like,
  Not,
  PrimaryGeneratedColumn,
  VersionColumn,
} from 'typeorm';
import { useFixtureApp } from '../support/fixture-app.js';

@Entity()
@Audited()
class Payee {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn() version: number;
  @Field()
  @MaskedColumn('last4', { encrypted: true, lookup: true, unique: true, nullable: true })
  taxId: Masked<string>;
  @Field() @MaskedColumn('last4', { encrypted: true, nullable: true }) iban: Masked<string>;
  @Field() @MaskedColumn('full', { encrypted: true, type: 'money', nullable: true }) rate: Masked<Money>;
  @Field() @MaskedColumn('full', { encrypted: true, type: 'date', nullable: true }) born: Masked<string>;
  @Field() @EncryptedColumn({ nullable: true }) remark: string;
}

const reveals = ['tax_id', 'iban', 'rate', 'born'].map((field) => `payee.${field}.unmask`);
const all = ['payee.read', 'payee.create', 'payee.update', 'payee.import', ...reveals];
const app = useFixtureApp({
  entities: [Payee],
  users: { clerk: all, 'clerk-api': all },
  imports: [
    ImportModule.forRoot(),
    ResourcesModule.forFeature({ entity: Payee, path: 'payees', import: {} }),
  ],
});

const [IBAN, OTHER_IBAN] = ['DE00 1111 2222 4729', 'DE00 1111 2222 3000'];
const payees = () => app.nest.get(DataSource).getRepository(Payee);
const create = async (values: object) =>
  (await app.as('clerk').post('/api/payees').send(values).expect(201)).body;
const stored = async (id: number) => (await app.sql('SELECT * FROM payee WHERE id = $1', [id]))[0];
const reveal = (id: number, field: string) =>
  app.as('clerk').post('/_keelson/reveal').send({ resource: 'payees', id, field });
const changesOf = async (work: () => unknown) =>
  (await app.entriesOf(work))
    .filter(({ fields }) => fields)
    .map(({ old_values, new_values }) => [old_values, new_values]);
const damage = (id: number, column: string) =>
  app.sql(`UPDATE payee SET ${column} = overlay(${column} placing 'AAAAAAAA' from 60) WHERE id = $1`, [id]);

it('stores no value in the clear, and gives each back as its kind', async () => {
  const values = {
    taxId: '98765432109',
    iban: IBAN,
    rate: { amount: '4321.50', currency: 'TRY' },
    born: '1970-02-03',
    remark: 'Zebrafinch',
  };
  const record = await create(values);
  expect(record).toMatchObject({ taxId: '•••• 2109', iban: '•••• 4729', rate: '••••', remark: 'Zebrafinch' });
  expect((await app.as('clerk-api').get(`/api/payees/${record.id}`)).body).toMatchObject(values);
  const everything = await app.sql('SELECT payee::text, entry::text FROM payee, keelson_audit_entries entry');
  expect(JSON.stringify(everything)).not.toMatch(/98765|1111 2222|4321\.5|1970-02|Zebrafinch/);
  const { body } = await app.as('clerk').get(`/api/payees/${record.id}/history`);
  expect(body.items.at(-1).changes).toContainEqual({ field: 'remark', old: null, new: 'Zebrafinch' });
});

it('shows in a dump which rows are equal only where a look-up is asked for', async () => {
  const rows = [1, 2].map(() => ({ iban: Masked.of(IBAN), remark: 'Same' }));
  const { identifiers } = await payees().insert(rows);
  const [one, other] = await Promise.all(identifiers.map(({ id }) => stored(id)));
  for (const column of ['iban', 'remark'])
    for (const part of [4, 5]) expect(one[column].split('$')[part]).not.toBe(other[column].split('$')[part]);
});

it('gives each imported row a ciphertext of its own', async () => {
  const file = Buffer.from(`iban\n${IBAN}\n${IBAN}\n`);
  await app.as('clerk').post('/api/payees/import').attach('file', file, 'payees.csv').expect(200);
  const rows = await app.sql('SELECT id, iban FROM payee ORDER BY id DESC LIMIT 2');
  expect(rows[0].iban).not.toBe(rows[1].iban);
  for (const { id } of rows) expect((await reveal(id, 'iban')).body.value).toBe(IBAN);
});

describe('through a repository', () => {
  it('logs a change by its masks, and none for the same value on any path', async () => {
    const { id } = await payees().save({
      taxId: Masked.of('11112222333'),
      iban: Masked.of(IBAN),
      remark: 'First',
    });
    const same = () => ({ taxId: Masked.of('11112222333'), iban: Masked.of(IBAN), remark: 'First' });
    const loaded = await payees().findOneByOrFail({ id });
    expect(await changesOf(() => payees().save(loaded))).toEqual([]);
    expect(await changesOf(() => payees().save({ id, ...same() }))).toEqual([]);
    expect((await stored(id)).version).toBe(1);
    expect(await changesOf(() => payees().update(id, same()))).toEqual([]);
    expect(await changesOf(() => payees().update(id, { iban: Masked.of(OTHER_IBAN) }))).toEqual([
      [['•••• 4729'], ['•••• 3000']],
    ]);
    expect((await payees().findOneByOrFail({ id })).iban.unmask()).toBe(OTHER_IBAN);
  });

  it('compares a look-up column for equality, and refuses every other condition', async () => {
    const [{ id }] = await payees().save(
      ['50000000001', '50000000002'].map((each) => ({ taxId: Masked.of(each) })),
    );
    const ids = async (where: any) => (await payees().findBy(where)).map((each) => each.id);
    const { taxId } = await payees().findOneByOrFail({ id });
    for (const condition of ['50000000001', taxId, Equal('50000000001'), In(['50000000001', 'none'])])
      expect(await ids({ taxId: condition })).toEqual([id]);
    expect(await ids({ id: In([id, id + 1]), taxId: Not('50000000001') })).toEqual([id + 1]);
    expect(await ids({ id, taxId: Not(IsNull()) })).toEqual([id]);
    await expect(ids({ taxId: Like('5%') })).rejects.toThrow('equality only');
    await expect(ids({ iban: IBAN })).rejects.toThrow('without "lookup"');
    await expect(payees().update(id, { iban: IBAN as any })).rejects.toThrow('Assign Masked.of');
  });
});

it('keeps a look-up column unique, and filters by it alone', async () => {
  const { id } = await create({ taxId: '60000000001', remark: 'Findable' });
  const refused = await app.as('clerk').post('/api/payees').send({ taxId: '60000000001' }).expect(422);
  expect(refused.body.errors).toMatchObject([{ field: 'taxId', code: 'taken' }]);

  const list = async (query: string) => (await app.as('clerk').get(`/api/payees?${query}`).expect(200)).body;
  expect(await list('filter[taxId][in]=60000000001,1')).toMatchObject({ items: [{ id }] });
  const dropped = await list('filter[taxId][contains]=6000&filter[iban][eq]=x&sort=remark&group=rate');
  expect([dropped.ignored, dropped.items.length > 1]).toEqual([['taxId', 'iban', 'remark', 'rate'], true]);
  expect((await list('q=k1')).items).toEqual([]);
});

it("has the database refuse plain text and another column's ciphertext, without quoting either", async () => {
  const { id } = await create({ taxId: '70000000001' });
  for (const value of [`'${IBAN}'`, 'tax_id']) {
    const error = await app
      .sql(`UPDATE payee SET iban = ${value} WHERE id = $1`, [id])
      .catch((caught) => caught);
    expect([error.message, error.detail]).toEqual([
      expect.stringContaining('payee.iban is encrypted'),
      undefined,
    ]);
  }
});

it("does not decrypt another column's ciphertext that was put in past the trigger", async () => {
  const { id } = await create({ iban: IBAN });
  await app.sql(`UPDATE payee SET remark = replace(iban, 'payee.iban', 'payee.remark') WHERE id = $1`, [id]);
  expect((await app.as('clerk').get(`/api/payees/${id}`)).body.remark).toMatch(/^\[damaged/);
});

it('names a damaged field, keeps it through saves of the whole record, and lets it be entered again', async () => {
  const { id } = await create({ iban: IBAN, remark: 'A remark that is long enough to be damaged' });
  for (const column of ['iban', 'remark']) await damage(id, column);
  const damaged = await stored(id);
  expect((await reveal(id, 'iban').expect(409)).body).toMatchObject({
    code: 'damaged_value',
    errors: [{ field: 'iban' }],
  });

  const api = app.as('clerk-api');
  const { body } = await api.get(`/api/payees/${id}`).expect(200);
  expect([body.iban, body.remark]).toEqual(Array(2).fill(expect.stringMatching(/^\[damaged/)));
  await api
    .patch(`/api/payees/${id}`)
    .send({ ...body, born: '1980-01-01' })
    .expect(200);
  await payees().save(
    Object.assign(await payees().findOneByOrFail({ id }), { born: Masked.of('1981-01-01') }),
  );
  expect(await stored(id)).toMatchObject({ iban: damaged.iban, remark: damaged.remark });

  await payees().update(id, { iban: Masked.of(IBAN) });
  expect((await reveal(id, 'iban')).body.value).toBe(IBAN);
});
