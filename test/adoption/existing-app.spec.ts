// The package checks also run this file on the oldest and the newest supported versions, as CommonJS too.
import { createHmac } from 'node:crypto';
import { type INestApplication, Module, type ModuleMetadata, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { TypeOrmModule } from '@nestjs/typeorm';
import { auditMigration, auditSchema, AuditModule } from 'keelson/audit';
import { Audited, KeelsonModule, type Masked, MaskedColumn, type Migration } from 'keelson/core';
import { migrationSql } from 'keelson/database';
import { jobsMigration } from 'keelson/jobs';
import { auditEntries, auditEntriesDuring, createTestDatabase, type TestDatabase } from 'keelson/testing';
import request from 'supertest';
import { Column, DataSource, DeleteDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { AuthModule, JWT_SECRET } from '../../examples/existing-app/auth.module.js';
import { Customer } from '../../examples/existing-app/customer.entity.js';
import { CustomersModule } from '../../examples/existing-app/customers.module.js';
import { keelsonImports } from '../../examples/existing-app/keelson-setup.js';
import {
  assertNoDrift,
  Initial1500000000000,
  migrate,
  migrations,
} from '../../examples/existing-app/migrations.js';
import { Note, NotesModule } from '../../examples/existing-app/notes.module.js';
import { describeOnServer } from '../support/on-server.js';

const TEST_SECRET = (process.env.KEELSON_SECRET = 'the secret of an app that was there first');

/** A later release that renames a column. */
@Entity('customers')
@Audited()
class Renamed {
  @PrimaryGeneratedColumn() id: number;
  @Column() fullName: string;
  @MaskedColumn('last4', { name: 'account', type: 'varchar' }) iban: Masked<string>;
  @DeleteDateColumn() deletedAt: Date | null;
}

/** A later release that adds one. */
@Entity('customers')
@Audited()
class Widened {
  @PrimaryGeneratedColumn() id: number;
  @Column() fullName: string;
  @MaskedColumn('last4', { type: 'varchar' }) iban: Masked<string>;
  @Column('text', { nullable: true }) city: string | null;
  @DeleteDateColumn() deletedAt: Date | null;
}

function running(statement: string, timestamp: number): Migration {
  return class {
    name = `Change${timestamp}`;
    up = (runner) => runner.query(statement);
    down = async () => {};
  };
}

describeOnServer('an app that was there first', () => {
  const closing: (() => Promise<unknown>)[] = [];
  let database: TestDatabase;
  let old: DataSource;

  async function connect(entities: Type[], all: Migration[]) {
    const source = new DataSource({ type: 'postgres', url: database.options.url, entities, migrations: all });
    closing.push(() => source.destroy());
    return source.initialize();
  }

  async function boot(imports: ModuleMetadata['imports'], entities: Type[] = [Customer, Note]) {
    const orm = TypeOrmModule.forRoot({ type: 'postgres', url: database.options.url, entities });
    @Module({ imports: [orm, AuthModule, NotesModule, ...imports!] })
    class App {}
    const app = await NestFactory.create(App, { logger: false, abortOnError: false });
    const source = app.get(DataSource);
    closing.push(() => app.close().catch(() => source.isInitialized && source.destroy()));
    return app.init();
  }

  const adopt = async () => migrate(await connect([Customer, Note], migrations));
  const bootAdopted = () => boot([CustomersModule, ...keelsonImports]);

  async function clientOf(app: INestApplication, ...scopes: string[]) {
    const signed = [{ alg: 'HS256' }, { sub: '7', username: 'grace', scopes }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    const token = `${signed}.${createHmac('sha256', JWT_SECRET).update(signed).digest('base64url')}`;
    return request.agent(app.getHttpServer()).auth(token, { type: 'bearer' });
  }

  beforeEach(async () => {
    database = await createTestDatabase();
    old = await connect([], [Initial1500000000000]);
    await old.runMigrations();
    await old.query(`INSERT INTO customers ("fullName", iban, "deletedAt")
      SELECT 'Customer ' || n, 'DE8937040044053201' || lpad(n::text, 4, '0'), CASE WHEN n % 10 = 0 THEN now() END
      FROM generate_series(1, 5000) n`);
  });
  afterEach(async () => {
    for (const close of closing.splice(0).reverse()) await close();
    await database.drop();
  });

  it('masks a filled column without rewriting a row', async () => {
    const rows = () => old.query('SELECT xmin::text, * FROM customers ORDER BY id');
    const before = await rows();
    await adopt();
    const grace = await clientOf(await bootAdopted(), 'customer.read');

    expect((await grace.get('/customers/42').expect(200)).body).toMatchObject({ id: 42, iban: '•••• 0042' });
    expect(await rows()).toEqual(before);
  });

  it("logs its repositories' writes and soft deletes under the user of its own guard", async () => {
    await adopt();
    const app = await bootAdopted();
    const grace = await clientOf(app, 'customer.update', 'customer.delete', 'audit.read');
    await grace.patch('/customers/42/account').send({ iban: 'TR330006100519786457841326' }).expect(200);
    await grace.delete('/customers/42').expect(200);
    await grace.get('/customers/42').expect(403);
    await request(app.getHttpServer()).get('/customers/42').expect(401);

    expect(await auditEntries(app, { model: Customer, record: 42 })).toMatchObject([
      { kind: 'update', user: 'grace', changes: [{ field: 'iban', old: '•••• 0042', new: '•••• 1326' }] },
      { kind: 'delete', user: 'grace' },
    ]);
    expect((await grace.get('/_keelson/audit?filter[record]=42').expect(200)).body.items).toHaveLength(2);
  });

  it("logs reads, and opens Keelson's routes to its users although its guards are per controller", async () => {
    await adopt();
    const app = await bootAdopted();
    const grace = await clientOf(app, 'customer.read', 'customer.iban.unmask');
    const reveal = { resource: 'Customer', id: 42, field: 'iban' };
    await grace.get('/customers/41').expect(200);
    await grace.post('/_keelson/reveal').send(reveal).expect(200, { value: 'DE89370400440532010042' });
    await request(app.getHttpServer()).post('/_keelson/reveal').send(reveal).expect(401);

    expect(await auditEntries(app, { user: 'grace' })).toMatchObject([
      { kind: 'read', reads: [{ model: 'Customer', id: '41' }] },
      { kind: 'reveal', record: '42' },
    ]);
  });

  it('answers and commits on its other routes exactly as before', async () => {
    async function observe(app: INestApplication) {
      await old.query('TRUNCATE notes RESTART IDENTITY');
      const [grace, stranger] = [await clientOf(app), request(app.getHttpServer())];
      const answers = [
        await stranger.get('/status'),
        await stranger.get('/notes'),
        await grace.post('/notes').send({ text: 'Kept' }),
        await grace.post('/notes').send({}),
        await grace.post('/notes').type('json').send('{'),
        await grace.get('/notes'),
        await grace.get('/nowhere'),
      ];
      return answers.map(({ status, headers: { date: _date, ...headers }, text }) => ({
        status,
        headers,
        text,
      }));
    }
    const before = await observe(await boot([], [Note]));
    await adopt();

    expect(before.map(({ status }) => status)).toEqual([200, 401, 409, 500, 400, 200, 404]);
    expect(JSON.parse(before[5]!.text).map(({ text }) => text)).toEqual(['Kept', 'After the rollback']);
    expect(await observe(await bootAdopted())).toEqual(before);
  });

  it('does not boot, and changes nothing, until its own pipeline has run', async () => {
    await expect(bootAdopted()).rejects.toThrow(/is missing|are missing/);
    await (await connect([], [Initial1500000000000, auditMigration])).runMigrations();
    await expect(bootAdopted()).rejects.toThrow('Add jobsMigration() from keelson/jobs to your migrations');
    const source = await connect([Customer, Note], migrations);
    await source.runMigrations();
    await expect(bootAdopted()).rejects.toThrow('Customer: its triggers are missing');
    await expect(assertNoDrift(source)).rejects.toThrow('Customer: its triggers are missing');

    await migrate(source);
    await assertNoDrift(source);
  });

  it('can take Keelson in and out again as plain SQL', async () => {
    const objects = () =>
      old.query(`SELECT relname AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace
        UNION SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
        UNION SELECT tgname FROM pg_trigger ORDER BY 1`);
    const before = await objects();
    const source = await connect([Customer, Note], []);
    const parts = [
      await migrationSql(auditMigration),
      await migrationSql(jobsMigration()),
      auditSchema.triggers(source),
    ];

    for (const statement of parts.flatMap(({ up }) => up)) await old.query(statement);
    await (await bootAdopted()).close();
    for (const statement of parts.toReversed().flatMap(({ down }) => down)) await old.query(statement);
    expect(await objects()).toEqual(before);
  });

  it('still boots and logs in its old release after the next one has added a column', async () => {
    await adopt();
    const addCity = running('ALTER TABLE customers ADD city text', 1_800_000_000_001);
    await migrate(await connect([Widened, Note], [...migrations, addCity]));

    const app = await bootAdopted();
    const grace = await clientOf(app, 'customer.delete');
    const entries = await auditEntriesDuring(app, () => grace.delete('/customers/1').expect(200));
    expect(entries).toMatchObject([{ kind: 'delete', user: 'grace' }]);
  });

  it('refuses writes, and logs nothing, if a column is renamed under the old triggers', async () => {
    await adopt();
    await old.query('ALTER TABLE customers RENAME iban TO account');
    await expect(old.query(`UPDATE customers SET account = 'TR33' WHERE id = 1`)).rejects.toThrow('iban');
    expect(await old.query('SELECT FROM keelson_audit_entries')).toEqual([]);
  });

  it('keeps a renamed column masked, and logs it under the same field', async () => {
    await adopt();
    const rename = running('ALTER TABLE customers RENAME iban TO account', 1_800_000_000_002);
    await migrate(await connect([Renamed, Note], [...migrations, rename]));

    const keelson = KeelsonModule.forRoot({ secret: TEST_SECRET, modules: [], actor: () => undefined });
    const app = await boot([keelson, AuditModule.forRoot()], [Renamed, Note]);
    await old.query(`UPDATE customers SET account = 'TR330006100519786457841326' WHERE id = 1`);
    expect(await auditEntries(app)).toMatchObject([
      {
        user: expect.stringMatching(/^db:/),
        changes: [{ field: 'iban', old: '•••• 0001', new: '•••• 1326' }],
      },
    ]);
  });
});
