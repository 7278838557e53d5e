// node test/upgrade/make-dump.js <version>
// Uses the built app for a moment, and keeps its database in dumps/<version>.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Migrator } from 'keelson/database';
import { drainQueue } from 'keelson/testing';
import request from 'supertest';
import { createApp } from '../../dist/apps/server/src/create-app.js';
import { Demo } from '../../dist/apps/server/src/demo/demo.js';
import { readSettings } from '../../dist/apps/server/src/settings.js';
import { root } from '../../scripts/set-up.js';
import { postgresBin, startCluster } from '../support/cluster.js';

const [version] = process.argv.slice(2);
if (!version) throw new Error('Name the version, as the changelog does.');
const folder = new URL(`dumps/${version}/`, import.meta.url);
// It throws rather than replace a dump.
mkdirSync(folder);

const secret = 'the secret of the kept dumps, and of nothing else';
const cluster = await startCluster();
process.once('exit', () => cluster.remove());
const env = { DATABASE_URL: cluster.url, KEELSON_SECRET: secret, KEELSON_LOG_LEVEL: 'error' };

const app = await createApp(readSettings(env, 'web'));
await app.get(Migrator).migrate();
await app.listen(0, '127.0.0.1');
await app.get(Demo).load();

const hr = request.agent(await app.getUrl());
await hr.post('/_keelson/dev/sign-in').send({ user: 'hr' });
const csv = 'staffNumber,name,office,hireDate,salary\n7,Ada Example,Berlin,2020-01-06,4200';
await hr.post('/api/employees/import').set('Idempotency-Key', 'kept').send({ csv }).expect(200);
const [{ id }] = (await hr.get('/api/employees?filter[staffNumber][eq]=7')).body.items;
await hr.post('/_keelson/reveal').send({ resource: 'employees', id, field: 'salary' }).expect(200);
const admin = request.agent(await app.getUrl());
await admin.post('/_keelson/dev/sign-in').send({ user: 'admin' });
const added = { resource: 'employees', name: 'permit', label: 'Permit', type: 'text', mask: 'full' };
await admin.post('/_keelson/custom-fields').send(added).expect(201);
await hr
  .post(`/api/employees/${id}/files/documents`)
  .attach('file', Buffer.from('%PDF-kept'), 'kept.pdf')
  .expect(201);
const setPermit = (value) =>
  hr
    .post('/api/employees/import')
    .send({ csv: `staffNumber,Permit\n7,${value}`, options: { mode: 'upsert' } });
await setPermit('P-1').expect(200);
const { importId } = (await setPermit('P-2').expect(200)).body;
await hr.get('/api/employees/export').expect(200);
await hr
  .post('/_keelson/views')
  .send({ resource: 'employees', name: 'Newest', query: 'sort=-hireDate' })
  .expect(201);
const { token } = (await hr.post('/_keelson/tokens').send({ name: 'kept' }).expect(201)).body;
await drainQueue(app);
await app.close();

// Seals what is pending.
execFileSync(process.execPath, ['dist/apps/server/src/main.js', 'audit', 'verify'], { env, cwd: root });
const dump = execFileSync(
  join(postgresBin, 'pg_dump'),
  ['--no-owner', '--rows-per-insert=500', cluster.url],
  { maxBuffer: 2 ** 28 },
);

// Lines that start with a backslash are for psql alone.
writeFileSync(
  new URL('database.sql.gz', folder),
  gzipSync(dump.toString().replace(/^\\(un)?restrict .*\n/gm, '')),
);
writeFileSync(
  new URL('about.json', folder),
  `${JSON.stringify({ madeAt: new Date(), secret, token, importId }, null, 2)}\n`,
);
