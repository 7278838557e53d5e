import { AuditVerifier } from 'keelson/audit';
import pg from 'pg';
import request from 'supertest';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { Test } from '@nestjs/testing';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Connections, KeelsonModule } from 'keelson/core';
import { DatabaseModule } from 'keelson/database';
import { TextFormatCheck } from '../../libs/core/src/unit/text-formats.js';
import { Company, ok } from '../leave/company.js';
import { TEST_SECRET, useApp } from '../support/app.js';
import { describeOnServer } from '../support/on-server.js';
import { pgbouncer } from '../support/parts.js';
import { startPooler } from '../support/pooler.js';
import { until } from '../support/until.js';

@Entity()
class Shift {
  @PrimaryGeneratedColumn() id: number;
  @Column('interval') length: string;
}

describeOnServer('a server with settings of its own', () => {
  const app = useApp();
  const company = new Company(app);
  beforeAll(() => company.goTo('2027-01-04'));

  /** Changes the database's defaults, and closes the app's connections so that new ones get them. */
  async function alter(...changes: string[]) {
    const name = new URL(app.database.options.url).pathname.slice(1);
    const client = new pg.Client(process.env.TEST_DATABASE_URL);
    await client.connect();
    for (const change of changes) await client.query(`ALTER DATABASE ${name} ${change}`);
    await client.end();
    const { pool } = app.nest.get(Connections);
    const all = await Promise.all(Array.from({ length: pool.options.max }, () => pool.connect()));
    for (const connection of all) connection.release(true);
  }
  afterEach(() => alter('RESET ALL'));

  async function boot(database, transactionPooling: boolean, test = async (_: Connections) => {}) {
    const core = KeelsonModule.forRoot({ secret: TEST_SECRET, transactionPooling });
    const module = await Test.createTestingModule({ imports: [database, core] }).compile();
    try {
      await module.get(TextFormatCheck).onModuleInit();
      await test(module.get(Connections));
    } finally {
      await module.close();
    }
  }

  const verify = () => app.nest.get(AuditVerifier).verify();
  const oddFormats = [
    `SET DateStyle = 'German, DMY'`,
    'SET IntervalStyle = sql_standard',
    'SET extra_float_digits = -3',
    'SET bytea_output = escape',
    'SET standard_conforming_strings = off',
    'SET client_encoding = LATIN1',
    `SET TimeZone = 'Pacific/Kiritimati'`,
  ];
  const someValues = `SELECT date '2027-02-01' AS day, timestamptz '2027-02-01 09:00Z' AS at, 'ş\\d' AS text`;
  const expected = [{ day: '2027-02-01', at: new Date('2027-02-01T09:00Z'), text: 'ş\\d' }];

  it('reads and writes the same values whatever the text formats are', async () => {
    expect(await verify()).toMatchObject({ broken: null });
    await alter(...oddFormats);
    expect(await app.sql(someValues)).toEqual(expected);
    expect(await app.sql(`SELECT interval '26 hours' AS span, 1 / 3::float8 AS third`)).toMatchObject([
      { span: { hours: 26 }, third: 1 / 3 },
    ]);
    const person = await company.hire({ hireDate: '2027-01-02' });
    expect(ok(await company.get('hr', `/api/employees/${person}`)).hireDate).toBe('2027-01-02');
    expect(await verify()).toMatchObject({ broken: null });
  });

  (pgbouncer ? it : it.skip)('does so behind PgBouncer, or says what to set', async () => {
    await alter(...oddFormats, 'SET extra_float_digits = 0');
    const { url, stop } = await startPooler(app.database.options.url);
    try {
      await boot(DatabaseModule.forRoot({ url }), true, async (connections) => {
        // Another client keeps the server connection on which the formats were set.
        const other = new pg.Client(url);
        await other.connect();
        await other.query('BEGIN');
        const values = await connections.query(someValues).finally(() => other.end());
        expect(values).toEqual(expected);
      });
      await expect(boot(DatabaseModule.forRoot({ url, entities: [Shift] }), true)).rejects.toThrow(
        'SET IntervalStyle = postgres',
      );
    } finally {
      await stop();
    }
  });

  it('refuses an app’s own data source whose dates it could not read', async () => {
    await alter(`SET DateStyle = 'SQL, DMY'`);
    const own = TypeOrmModule.forRoot({ type: 'postgres', url: app.database.options.url });
    await expect(boot(own, false)).rejects.toThrow('SET DateStyle = ISO');
  });

  it('is not ready and responds 503 while read-only, and recovers by itself', async () => {
    const hr = await company.as('hr');
    const ready = async () => (await request(app.url).get('/_keelson/ready')).status;
    await alter('SET default_transaction_read_only = on');
    expect(await ready()).toBe(503);
    await hr.post('/api/offices').send({ name: 'Oslo' }).expect(503);
    await alter('RESET ALL');
    await until(async () => (await ready()) === 200);
    await hr.post('/api/offices').send({ name: 'Oslo' }).expect(201);
  });
});
