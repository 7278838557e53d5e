import { sessionMigration } from 'keelson/session';
import { createTestDatabase } from 'keelson/testing';
import { DataSource } from 'typeorm';
import { CreateCredentials1798000000010 as released } from '../../libs/session/src/migrations/create-credentials.js';
import { describeOnServer } from '../support/on-server.js';

describeOnServer("`sessionMigration` in an app's own pipeline", () => {
  it.each([
    ['an empty database', []],
    ['a database that ran it as 0.1.0 had it', [released]],
  ])('makes every table on %s', async (_, earlier) => {
    const database = await createTestDatabase();
    try {
      for (const migration of [...earlier, sessionMigration]) {
        const own = new DataSource({ type: 'postgres', url: database.options.url, migrations: [migration] });
        await own.initialize();
        try {
          await own.runMigrations();
          if (migration === sessionMigration)
            expect(await own.query('SELECT paused FROM keelson_credential, keelson_passkey')).toEqual([]);
        } finally {
          await own.destroy();
        }
      }
    } finally {
      await database.drop();
    }
  });
});
