import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Problems, serviceActor, UnitOfWork } from 'keelson/core';
import { describeError } from '../../libs/core/src/internal.js';
import { loadDemo, TEST_SECRET, TestApp } from '../support/app.js';
import { postgresBins, startCluster } from '../support/cluster.js';

// conda-forge builds PostgreSQL without translations.
const bin = postgresBins.find((folder) =>
  String(spawnSync(join(folder, 'pg_config'), ['--configure']).stdout).includes('--enable-nls'),
);

(bin ? describe : describe.skip)('a server whose messages are German', () => {
  const app = new TestApp();
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  const errorOf = (statement: string) => {
    const unit = app.nest.get(UnitOfWork);
    return unit.run({ actor: serviceActor('test') }, () => unit.query(statement)).catch((error) => error);
  };

  beforeAll(async () => {
    // With LANGUAGE, gettext translates under any locale but C, so no German locale has to be installed.
    cluster = await startCluster({ bin, settings: { lc_messages: 'C.UTF-8' }, env: { LANGUAGE: 'de' } });
    await loadDemo({ DATABASE_URL: cluster.url, KEELSON_SECRET: TEST_SECRET });
    await app.start({ env: { DATABASE_URL: cluster.url } });
    expect((await errorOf('SELECT 1 / 0')).message).toBe('Division durch Null');
  });
  afterAll(async () => {
    await app.stop();
    cluster?.remove();
  });

  it('says that a used office is in use, and that its name is taken', async () => {
    const hr = await app.as('hr');
    const [{ id, version }] = await app.sql(`SELECT id, version FROM office WHERE name = 'Berlin'`);
    const deleted = await hr.delete(`/api/offices/${id}`).query({ version });
    expect(deleted.body).toMatchObject({ status: 409, code: 'in_use' });
    const repeated = await hr.post('/api/offices').send({ name: 'Berlin' });
    expect(repeated.body.errors).toMatchObject([{ field: 'name', code: 'taken' }]);
  });

  it.each([
    ['DELETE FROM node WHERE id = 1', 409],
    ['DELETE FROM node WHERE id = 3', 409],
    ['UPDATE node SET id = 9 WHERE id = 2', 409],
    ['UPDATE node SET parent = 9', 422],
    ['INSERT INTO leaf VALUES (9)', 422],
    ['INSERT INTO leaf VALUES (2, 9)', 422],
    ['WITH old AS (DELETE FROM leaf) INSERT INTO "public"."leaf" VALUES (9)', 422],
  ])('tells the two sides of a foreign key apart: %s', async (statement, status) => {
    await app.sql(`DROP TABLE IF EXISTS node, leaf;
      CREATE TABLE node (id int PRIMARY KEY, parent int REFERENCES node);
      CREATE TABLE leaf (node int REFERENCES node, later int REFERENCES node INITIALLY DEFERRED);
      INSERT INTO node VALUES (1, NULL), (2, 1), (3, NULL);
      INSERT INTO leaf VALUES (2, 3)`);
    expect(app.nest.get(Problems).from(await errorOf(statement)).status).toBe(status);
  });

  it('keeps a quoted value out of the log', async () => {
    const error = await errorOf(`SELECT '12345678901'::integer`);
    expect(error.message).toContain('12345678901');
    expect(describeError(error)).not.toContain('12345678901');
  });
});
