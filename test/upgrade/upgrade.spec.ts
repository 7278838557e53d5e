import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Clock, Resources } from 'keelson/core';
import { createTestDatabase, type TestDatabase } from 'keelson/testing';
import request from 'supertest';
import { createApp } from '../../apps/server/src/create-app.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { Secrets } from '../../libs/core/src/internal.js';
import { demoDatabase, environmentFor } from '../support/app.js';
import { runCommand } from '../support/commands.js';
import { decryptedText } from '../support/decrypted.js';
import { describeOnServer } from '../support/on-server.js';
import { runKeelson } from '../support/processes.js';
import { query } from '../support/query.js';

const dumps = new URL('dumps/', import.meta.url);
// These say what the schema is, and so change with it.
const BOOKKEEPING = ['migrations', 'keelson_audit_triggers'];

// An entry whose values are encrypted gets a new salt, and is signed as amended.
const columnsOf = (database: TestDatabase) =>
  query(
    database,
    `SELECT table_name AS name, string_agg(quote_ident(column_name), ',' ORDER BY column_name) AS columns
    FROM information_schema.columns WHERE table_schema = 'public' AND column_name <> ALL ('{salt, amended_by, amendment}')
    GROUP BY 1 ORDER BY 1`,
  );

/** Each row's values as text, decrypted. */
async function rowsOf(database: TestDatabase, tables, secrets: Secrets) {
  const selects = tables
    .filter(({ name }) => !BOOKKEEPING.includes(name))
    .map(
      ({ name, columns }) => `SELECT '${name}' AS name, to_json(ROW(${columns})) AS values FROM "${name}"`,
    );
  const decrypt = (_, value) => (typeof value === 'string' ? decryptedText(value, secrets) : value);
  return (await query(database, selects.join(' UNION ALL '))).map((row) => JSON.stringify(row, decrypt));
}

const schemaOf = (database: TestDatabase) =>
  query(
    database,
    `
    SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default) AS line
      FROM information_schema.columns WHERE table_schema = 'public'
    UNION SELECT concat_ws(' ', conrelid::regclass, conname) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION SELECT concat_ws(' ', tablename, indexname) FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT concat_ws(' ', proname, md5(prosrc)) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    ORDER BY 1`,
  );

describeOnServer.each(readdirSync(dumps))('a database of version %s', (version) => {
  const { madeAt, secret, token, importId } = JSON.parse(
    readFileSync(new URL(`${version}/about.json`, dumps), 'utf8'),
  );
  let database: TestDatabase;
  let env;

  beforeAll(async () => {
    database = await createTestDatabase();
    env = { ...environmentFor(database), KEELSON_SECRET: secret };
    await query(database, gunzipSync(readFileSync(new URL(`${version}/database.sql.gz`, dumps))).toString());
  });
  afterAll(() => database.drop());

  it('keeps every row through the migrations', async () => {
    const tables = await columnsOf(database);
    const before = await rowsOf(database, tables, new Secrets([secret]));
    expect(await runKeelson(['migrate'], env)).toMatchObject({ code: 0 });
    const after = new Set(await rowsOf(database, tables, new Secrets([secret])));
    expect(before.length).toBeGreaterThan(1000);
    expect(before.filter((line) => !after.has(line))).toEqual([]);
  });

  it('ends with the schema of a new database, as it would not if a released migration were edited', async () => {
    const fresh = await demoDatabase();
    expect(await schemaOf(database)).toEqual(await schemaOf(fresh).finally(fresh.drop));
  });

  it('has encrypted what it held in the clear, in the trail and the mail too', async () => {
    const dump = gunzipSync(readFileSync(new URL(`${version}/database.sql.gz`, dumps))).toString();
    const stored = await query(
      database,
      `SELECT unnest(ARRAY[national_id, iban]) AS text FROM employee UNION SELECT details FROM hr_case
      UNION SELECT note FROM leave_request UNION SELECT phone FROM contact UNION SELECT subject FROM keelson_mail`,
    );
    // In the demo, some contacts have the same number as an employee, whose phone is not encrypted.
    const phones = (await query(database, 'SELECT phone FROM employee')).map(({ phone }) => phone);
    const texts = stored
      .flatMap(({ text }) => (text ? decryptedText(text, new Secrets([secret])) : []))
      .filter((text) => !phones.includes(text));
    expect(texts.length).toBeGreaterThan(100);
    expect(texts.filter((text) => dump.includes(text)).length > 100).toBe(version === '0.1.0');
    const now = (await rowsOf(database, await columnsOf(database), new Secrets([]))).join();
    expect(texts.filter((text) => now.includes(text))).toEqual([]);
  });

  it('has a trail that verifies', async () => {
    expect(await runCommand(['audit', 'verify'], env)).toMatchObject({ code: 0 });
  });

  it('withholds its entries about cases and leave from an admin', async () => {
    const app = await createApp(readSettings(env, 'web'));
    await app.listen(0, '127.0.0.1');
    try {
      const admin = request.agent(await app.getUrl());
      await admin.post('/_keelson/dev/sign-in').send({ user: 'admin' });
      const { body } = await admin.get('/_keelson/audit?filter[model]=Case&labels=true').expect(200);
      expect(body.items.filter(({ record, withheld }) => record || !withheld)).toEqual([]);
      const leave = await admin
        .get('/_keelson/audit?filter[model]=LeaveRequest&limit=500&total=true')
        .expect(200);
      const [{ own }] = await query(
        database,
        `SELECT array_agg(leave_request.id) AS own FROM leave_request JOIN app_user USING (employee_id) WHERE name = 'admin'`,
      );
      expect(new Set(leave.body.items.flatMap(({ record }) => record ?? []))).toEqual(new Set(own));
    } finally {
      await app.close();
    }
  });

  it('keeps a session that began then', async () => {
    // The dump holds only the hash of the session's secret.
    await query(
      database,
      `UPDATE keelson_credential SET secret_hash = sha256('kept') WHERE id = (
        SELECT id FROM keelson_credential WHERE kind = 'session' AND NOT ended ORDER BY created_at LIMIT 1)`,
    );
    const app = await createApp(readSettings(env, 'web'));
    app.get(Clock).now = () => new Date(madeAt);
    await app.listen(0, '127.0.0.1');
    try {
      await request(await app.getUrl())
        .get('/_keelson/me')
        .set('Cookie', 'keelson_session=kept')
        .expect(200);
    } finally {
      await app.close();
    }
  });

  it('opens with the token that was made then', async () => {
    const app = await createApp(readSettings(env, 'web'));
    app.get(Clock).now = () => new Date(madeAt);
    await app.listen(0, '127.0.0.1');
    try {
      const hr = request.agent(await app.getUrl()).auth(token, { type: 'bearer' });
      const { body } = await hr.get('/api/employees?filter[staffNumber][eq]=7').expect(200);
      expect(body.items).toMatchObject([
        { name: 'Ada Example', salary: { amount: '4200.00', currency: 'EUR' } },
      ]);
      const csv = 'staffNumber,name,office,hireDate,salary\n7,Ada Example,Berlin,2020-01-06,4200';
      const repeat = await hr.post('/api/employees/import').set('Idempotency-Key', 'kept').send({ csv });
      // Later versions do not show a token what a browser was answered.
      expect(repeat.body).toMatchObject(
        version === '0.1.0' ? { created: 1, failed: 0 } : { code: 'already_done' },
      );
      for (const { route } of app.get(Resources).all)
        expect([200, 403]).toContain((await hr.get(`/${route}`)).status);
      // The first version had no files, added fields or undo.
      if (!importId) return;
      const [{ id, documents }] = body.items;
      const file = await hr
        .get(`/api/employees/${id}/files/documents/${documents[0].id}`)
        .responseType('blob');
      expect(String(file.body)).toBe('%PDF-kept');
      await hr.post(`/_keelson/imports/${importId}/undo`).send({}).expect(200);
      const shown = await hr
        .post('/_keelson/reveal')
        .send({ resource: 'employees', id, field: 'custom.permit' });
      expect(shown.body.value).toBe('P-1');
    } finally {
      await app.close();
    }
  });
});
