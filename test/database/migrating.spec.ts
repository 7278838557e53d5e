// The package checks also run this file on the oldest and the newest supported versions, as CommonJS too.
import { Module, type ModuleMetadata, type Type } from '@nestjs/common';
import { auditMigration, auditSchema, AuditModule } from 'keelson/audit';
import { Audited, type Migration, Sensitive } from 'keelson/core';
import { migrationSql, withKeelson } from 'keelson/database';
import { JobsModule } from 'keelson/jobs';
import { PrivacyModule } from 'keelson/privacy';
import { createTestDatabase, type TestDatabase } from 'keelson/testing';
import { StateColumn, workflow, WorkflowModule } from 'keelson/workflow';
import { Column, DataSource, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { describeOnServer } from '../support/on-server.js';

const flow = workflow(['lead', 'won'])
  .of<Client>()
  .transition('win', { from: 'lead', to: 'won', system: true });

@Entity('clients')
@Audited()
@Sensitive()
class Client {
  @PrimaryGeneratedColumn() id: number;
  @Column('text') name: string;
  @StateColumn(flow) state: 'lead' | 'won';
}

/** A later release of the same app. */
@Entity('clients')
@Audited()
class Widened {
  @PrimaryGeneratedColumn() id: number;
  @Column('text') name: string;
  @Column('text', { name: 'home_town', nullable: true }) homeTown: string | null;
}

@Entity('parcels')
@Audited()
class Parcel {
  @PrimaryGeneratedColumn() id: number;
}

/** Another app's table of the same name. */
@Entity('clients')
@Audited()
class ApiClient {
  @PrimaryGeneratedColumn() id: number;
  @Column('text') secret: string;
  @Column('text') redirect: string;
}

function migration(name: string, up: string, down = 'SELECT'): Migration {
  return class {
    name = name;
    up = (runner) => runner.query(up);
    down = (runner) => runner.query(down);
  };
}

const CLIENTS = `CREATE TABLE clients (id serial PRIMARY KEY, name text NOT NULL, state text NOT NULL DEFAULT 'lead')`;
const createClients = migration('CreateClients1500000000000', CLIENTS);
const createParcels = migration('CreateParcels1500000000001', 'CREATE TABLE parcels (id serial PRIMARY KEY)');
const addTown = migration(
  'AddTown1900000000000',
  'ALTER TABLE clients ADD home_town text',
  'ALTER TABLE clients DROP home_town',
);

describeOnServer("TypeORM's own migrations, with withKeelson", () => {
  const sources: DataSource[] = [];
  let database: TestDatabase;
  let plain: DataSource;

  function source(entities: Type[], migrations: Migration[], options = {}) {
    sources.push(
      new DataSource({ type: 'postgres', url: database.options.url, entities, migrations, ...options }),
    );
    return sources.at(-1)!;
  }

  const open = (
    entities: Type[],
    migrations: Migration[],
    modules: ModuleMetadata['imports'] = [AuditModule],
    options = {},
  ) => withKeelson(source(entities, migrations, options), modules!).initialize();
  const migrate = async (...args: Parameters<typeof open>) => (await open(...args)).runMigrations();

  /** How many entries the statement leaves in the trail. */
  async function entriesOf(statement: string) {
    const count = async () => (await plain.query('SELECT count(*)::int FROM keelson_audit_entries'))[0].count;
    const before = await count();
    await plain.query(statement);
    return (await count()) - before;
  }
  const ADD_CLIENT = `INSERT INTO clients (name) VALUES ('Ada')`;
  const tables = () => plain.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`);

  beforeEach(async () => {
    database = await createTestDatabase();
    plain = await source([], []).initialize();
  });
  afterEach(async () => {
    for (const each of sources.splice(0)) if (each.isInitialized) await each.destroy();
    await database.drop();
  });

  it.each(['all', 'each'])(
    'creates the audit, workflow and privacy triggers in the mode "%s"',
    async (mode) => {
      @Module({ imports: [AuditModule.forRoot(), WorkflowModule.forRoot(), PrivacyModule.forRoot()] })
      class Platform {}
      const modules = [Platform, JobsModule.forRoot({ tablePrefix: 'queue_' })];
      await migrate([Client], [createClients], modules, { migrationsTransactionMode: mode });

      expect(await entriesOf(ADD_CLIENT)).toBe(1);
      await expect(plain.query(`UPDATE clients SET state = 'won'`)).rejects.toThrow(/transition/);
      const blocking = await plain.query(`SELECT FROM pg_trigger WHERE tgname ~ '^keelson_block'`);
      expect(blocking.length).toBeGreaterThan(0);
      expect(JSON.stringify(await tables())).toContain('"queue_');
    },
  );

  it('keeps the history of an app that listed the migrations itself', async () => {
    await (await source([Client], [createClients, auditMigration]).initialize()).runMigrations();
    const ran = await migrate([Client], [createClients, auditMigration]);
    expect(ran.map(({ name }) => name)).not.toContain(auditMigration.name);
    expect(await entriesOf(ADD_CLIENT)).toBe(1);
  });

  it('leaves tables that were made from plain SQL to their pipeline', async () => {
    for (const statement of [CLIENTS, ...(await migrationSql(auditMigration)).up])
      await plain.query(statement);
    await expect(migrate([Client], [])).rejects.toThrow('Migrate it with the pipeline that made them');
  });

  describe('a column without its migration', () => {
    beforeEach(() => migrate([Client], [createClients]));

    it.each(['all', 'each'])('is refused by name in the mode "%s", and writes stay logged', async (mode) => {
      const unrelated = migration('Unrelated1800000000000', 'CREATE INDEX ON clients (name)');
      await expect(
        migrate([Widened], [createClients, unrelated], [AuditModule], { migrationsTransactionMode: mode }),
      ).rejects.toThrow('Widened.homeTown has no column "home_town" in the table "clients"');
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });

    it('is refused by the SQL of auditSchema before that drops a trigger', async () => {
      const { up } = auditSchema.triggers(await source([Widened], []).initialize());
      await expect(plain.query(up[0]!)).rejects.toThrow('"home_town"');
    });

    it('cannot come from reverting the migration', async () => {
      const widened = await open([Widened], [createClients, addTown]);
      await widened.runMigrations();
      await expect(widened.undoLastMigration()).rejects.toThrow(/AddTown\d+ was not reverted.*"home_town"/s);
      expect(await entriesOf(`INSERT INTO clients (name, home_town) VALUES ('Ada', 'Ulm')`)).toBe(1);

      await (await open([Client], [createClients, addTown])).undoLastMigration();
      await expect(plain.query('SELECT home_town FROM clients')).rejects.toThrow('does not exist');
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });
  });

  describe("another app's database", () => {
    async function expectRefusal(entities: Type[], migrations: Migration[]) {
      const before = await tables();
      await expect(migrate(entities, migrations)).rejects.toThrow(/belongs to another app.*: clients/);
      expect(await tables()).toEqual(before);
    }

    it('is refused, and keeps its triggers', async () => {
      await migrate([Client], [createClients]);
      await expectRefusal([Parcel], [createParcels]);
      await expectRefusal([ApiClient], []);
      await expectRefusal([], []);
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });

    it('is refused when that app does not use Keelson or TypeORM', async () => {
      await plain.query(`${CLIENTS}; CREATE TABLE migrations (batch integer)`);
      await expectRefusal([Parcel], [createParcels]);
    });

    it('is refused when its tables are in another schema', async () => {
      await migrate([Client], [createClients]);
      await plain.query(
        'CREATE SCHEMA crm; ALTER TABLE clients SET SCHEMA crm; ALTER TABLE migrations SET SCHEMA crm',
      );
      await expectRefusal([Parcel], [createParcels]);
    });

    it('is given back to its owner after a second app has migrated it', async () => {
      await migrate([Client], [createClients]);
      const intruder = await source([Parcel], [createParcels]).initialize();
      await intruder.runMigrations();
      for (const statement of auditSchema.triggers(intruder).up) await plain.query(statement);
      expect(await entriesOf(ADD_CLIENT)).toBe(0);

      await migrate([Client], [createClients]);
      await expectRefusal([Parcel], [createParcels]);
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });
  });

  describe("the app's own database", () => {
    it('is accepted with no history, and with tables that have no entity', async () => {
      await plain.query(`${CLIENTS}; CREATE TABLE sessions (id text); CREATE TABLE cache (id text)`);
      await migrate([Client], []);
      await migrate([Widened], [addTown]);
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });

    it('is accepted after it has deleted its old migrations and an audited entity', async () => {
      await migrate([Client, Parcel], [createClients, createParcels]);
      await migrate([Client], [migration('DropParcels1900000000000', 'DROP TABLE parcels')]);
      expect(await entriesOf(ADD_CLIENT)).toBe(1);
    });
  });
});
