import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Clock, serviceActor, UnitOfWork } from 'keelson/core';
import { Migrator } from 'keelson/database';
import { createTestDatabase } from 'keelson/testing';
import pg from 'pg';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { Corrections } from '../../apps/server/src/leave/corrections/corrections.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { environmentFor } from '../support/app.js';
import { describeOnServer } from '../support/on-server.js';

const read = (name: string) => readFileSync(new URL(`dumps/0.1.0/${name}`, import.meta.url));

describeOnServer('leave from version 0.1.0', () => {
  it('has the balances that 0.1.0 gave, after the migrations and after everyone is settled', async () => {
    const { madeAt, secret, token } = JSON.parse(read('about.json').toString());
    const { rows, balances } = JSON.parse(gunzipSync(read('leave-history.json.gz')).toString());
    const database = await createTestDatabase();
    const client = new pg.Client(database.options.url);
    await client.connect();
    await client.query(gunzipSync(read('database.sql.gz')).toString());
    await client.query('SET search_path = public');
    for (const [table, added] of Object.entries(rows)) {
      await client.query(
        `INSERT INTO ${table} OVERRIDING SYSTEM VALUE SELECT * FROM json_populate_recordset(NULL::${table}, $1)`,
        [JSON.stringify(added)],
      );
    }
    await client.query(
      `SELECT setval(pg_get_serial_sequence('leave_entry', 'id'), max(id)) FROM leave_entry`,
    );
    const requests = async () => (await client.query('SELECT id, days FROM leave_request ORDER BY id')).rows;
    const counted = await requests();

    const app = await createApp(readSettings({ ...environmentFor(database), KEELSON_SECRET: secret }, 'web'));
    try {
      app.get(Clock).now = () => new Date(madeAt);
      await app.get(Migrator).migrate();
      await app.listen(0, '127.0.0.1');
      const hr = request.agent(await app.getUrl()).auth(token, { type: 'bearer' });
      const expectSameBalances = async () => {
        for (const on of new Set(balances.map((balance) => balance.on))) {
          const { body } = await hr.get(`/api/leave/balances?on=${on}`).expect(200);
          const expected = balances
            .filter((balance) => balance.on === on)
            .map(({ id: _, ...balance }) => balance);
          expect(body.items).toMatchObject(expected);
        }
      };
      await expectSameBalances();
      const everyone = [...new Set<string>(balances.map(({ id }) => id))];
      expect(everyone.length).toBeGreaterThan(70);
      await app
        .get(UnitOfWork)
        .run({ actor: serviceActor('test') }, () => app.get(Corrections).apply(everyone, 'policy'));
      await expectSameBalances();
      expect(await requests()).toEqual(counted);
    } finally {
      await app.close();
      await client.end();
      await database.drop();
    }
  }, 60_000);
});
