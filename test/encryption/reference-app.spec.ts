import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AuditVerifier } from 'keelson/audit';
import { Connections } from 'keelson/core';
import { createApp } from '../../apps/server/src/create-app.js';
import { readSettings } from '../../apps/server/src/settings.js';
import { Secrets } from '../../libs/core/src/internal.js';
import { bytesOf, csv } from '../import/uploads.js';
import { Company, ok } from '../leave/company.js';
import { findInDatabase } from '../privacy/find-in-database.js';
import { environmentFor, TEST_SECRET, useApp } from '../support/app.js';
import { postgresBin } from '../support/cluster.js';
import { keelson, runKeelson } from '../support/processes.js';

const NEW_SECRET = 'a newer secret for tests and for nothing else';
const IMPORTED = 1200;
const DOCUMENT = Buffer.from('%PDF-'.padEnd(300_000, 'zqdocument'));
const markers = {
  added: 'zqaddedfield',
  nationalId: 'ZQID55501234',
  formerId: 'ZQFORMER9876',
  importedId: 'ZQIMPORT0007',
  iban: 'GB82WEST12345698765432',
  privateEmail: 'zqprivate@example.org',
  notes: 'zqnotes',
  undoneNotes: 'zqundone',
  details: 'zqdetails',
  formerDetails: 'zqearlier',
  leaveNote: 'zqleave',
  contactEmail: 'zqcontact@example.org',
  contactPhone: '+49 30 7766 5544',
};

(postgresBin && process.env.TEST_DATABASE_URL ? describe : describe.skip)('the reference app', () => {
  const app = useApp();
  const company = new Company(app);
  const folder = mkdtempSync(join(tmpdir(), 'keelson-keys-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  let person: string, caseId: string, updateId: string, createId: string, documentPath: string, anchor;

  const upsert = async (...lines: string[]) =>
    ok(await company.post('hr', '/api/employees/import', { csv: csv(...lines), options: { mode: 'upsert' } }))
      .importId;
  const envWith = (settings: object) => ({ ...environmentFor(app.database), ...settings });
  const both = () => envWith({ KEELSON_SECRET: NEW_SECRET, KEELSON_OLD_SECRETS: TEST_SECRET });
  async function restart(env) {
    await app.nest.close();
    app.nest = await createApp(readSettings(env, 'web'));
    await app.nest.listen(Number(new URL(app.url).port), '127.0.0.1');
  }

  async function withReason() {
    const hr = await app.as('hr');
    await hr.post('/_keelson/reason').send({ screen: 'cases', reason: 'A test' });
    return hr;
  }

  async function expectToRead() {
    const hr = await app.bearer('hr');
    const { body } = await hr.get(`/api/employees?filter[nationalId][eq]=${markers.nationalId}`).expect(200);
    expect(body.items).toMatchObject([{ id: person, iban: markers.iban, notes: markers.notes }]);
    expect(body.items[0].custom).toEqual({ taxId: markers.added });
    expect((await bytesOf(hr.get(documentPath))).equals(DOCUMENT)).toBe(true);
    const found = await hr.get(`/api/employees?filter[nationalId][in]=ZQIMPORT0000,ZQIMPORT${IMPORTED - 1}`);
    expect(found.body.items).toHaveLength(2);
    const history = await (await withReason()).get(`/api/cases/${caseId}/history`).expect(200);
    expect(history.body.items[0].changes).toEqual([
      { field: 'details', old: markers.formerDetails, new: markers.details },
    ]);
  }

  beforeAll(async () => {
    const { nationalId, iban, privateEmail } = markers;
    const field = { resource: 'employees', name: 'taxId', label: 'Tax id', type: 'text', mask: 'full' };
    ok(await company.post('admin', '/_keelson/custom-fields', field));
    person = await company.hire({
      custom: { taxId: markers.added },
      staffNumber: 'Z1',
      nationalId: markers.formerId,
      iban,
      privateEmail,
      notes: markers.undoneNotes,
    });
    updateId = await upsert('staffNumber,nationalId,notes', `Z1,${nationalId},${markers.notes}`);
    const rows = Array.from(
      { length: IMPORTED },
      (_, n) => `Y${n},Person ${n},Berlin,2030-01-01,ZQIMPORT${String(n).padStart(4, '0')},A note`,
    );
    createId = await upsert('staffNumber,name,office,hireDate,nationalId,notes', ...rows);

    const hr = await withReason();
    const documents = `/api/employees/${person}/files/documents`;
    documentPath = `${documents}/${ok(await hr.post(documents).attach('file', DOCUMENT, 'a.pdf')).id}`;
    caseId = ok(
      await hr.post('/api/cases').send({ employee: person, title: 'A case', details: markers.formerDetails }),
    ).id;
    ok(await hr.patch(`/api/cases/${caseId}`).send({ version: 1, details: markers.details }));
    await company.submit(person, '2027-03-01', '2027-03-02', { note: markers.leaveNote });
    ok(
      await company.post('sales', '/api/contacts', {
        name: 'A Contact',
        email: markers.contactEmail,
        phone: markers.contactPhone,
      }),
    );
    ok(await company.post('privacy', `/_keelson/privacy/employees/${await company.hire()}/erase`));
    anchor = await app.nest.get(AuditVerifier).anchor();
  });

  it('has none of the planted values in a dump, and none of the words of its mail', async () => {
    const [mail] = await app.sql('SELECT subject FROM keelson_mail ORDER BY id DESC LIMIT 1');
    const texts = [...Object.values(markers), mail.subject];
    for (const text of texts) expect([text, await findInDatabase(app, text)]).not.toEqual([text, []]);
    const dump = execFileSync(join(postgresBin, 'pg_dump'), [app.database.options.url], {
      maxBuffer: 2 ** 28,
    }).toString();
    expect(dump).toContain('Person 1199');
    expect(dump.includes(DOCUMENT.toString('hex', 5, 25))).toBe(false);
    expect(texts.filter((text) => dump.includes(text))).toEqual([]);
  }, 120_000);

  it('reads everything half way through a rotation that was killed, and finishes it while it serves', async () => {
    await restart(both());
    const versions = () => app.sql('SELECT sum(version) FROM employee');
    const before = await versions();
    // The rotation cannot get past this row, so it is sure to be stopped in the middle.
    const blocker = await app.nest.get(Connections).pool.connect();
    await blocker.query(
      `BEGIN; SELECT FROM employee WHERE national_id IS NOT NULL ORDER BY ctid DESC LIMIT 1 FOR UPDATE`,
    );
    const killed = keelson(['keys', 'rotate'], both());
    await killed.printed(/employee\.national_id: \d+ of/);
    await killed.stop();
    await blocker.query('ROLLBACK').finally(() => blocker.release());
    expect(
      await app.storedSql(
        `SELECT DISTINCT split_part(national_id, '$', 4) FROM employee WHERE national_id IS NOT NULL`,
      ),
    ).toHaveLength(2);
    await expectToRead();
    expect((await runKeelson(['keys', 'status'], both())).output).toMatch(/is old, and still needed/);

    const { code, output } = await runKeelson(['keys', 'rotate'], both());
    expect([code, output]).toEqual([0, expect.stringMatching(/is old, and can go/)]);
    expect(Object.values(markers).filter((text) => (killed.output + output).includes(text))).toEqual([]);
    expect(await versions()).toEqual(before);
  }, 180_000);

  it('then needs only the new secret, from a file: values, old anchors and undo all work', async () => {
    writeFileSync(join(folder, 'secret'), `${NEW_SECRET}\r\n`);
    await restart(envWith({ KEELSON_SECRET: '', KEELSON_SECRET_FILE: join(folder, 'secret') }));
    await expectToRead();
    expect(await app.nest.get(AuditVerifier).verify(anchor)).toMatchObject({ broken: null });

    const undo = async (id: string) => ok(await company.post('hr', `/_keelson/imports/${id}/undo`));
    expect(await undo(createId)).toMatchObject({ undone: IMPORTED, kept: [] });
    expect(await undo(updateId)).toMatchObject({ undone: 1, kept: [] });
    expect(await app.sql('SELECT national_id, notes FROM employee WHERE id = $1', [person])).toEqual([
      { national_id: markers.formerId, notes: markers.undoneNotes },
    ]);
  }, 120_000);

  it('refuses to start with the old secret, names the key, and writes nothing', async () => {
    const entries = () =>
      app.sql('SELECT (SELECT count(*) FROM keelson_keys) AS keys, max(id) FROM keelson_audit_entries');
    const before = await entries();
    const { code, output } = await runKeelson(['audit', 'anchor'], envWith({}));
    expect([code, output]).toEqual([
      1,
      expect.stringContaining(`needs the key ${app.nest.get(Secrets).current().id}`),
    ]);
    expect(await entries()).toEqual(before);
  });

  it('still notices a link from before the rotation that was changed', async () => {
    await app.sql(`
      BEGIN; SET LOCAL keelson.amending = on;
      UPDATE keelson_audit_chain SET link = sha256(link) WHERE position = 5; COMMIT`);
    expect((await app.nest.get(AuditVerifier).verify()).broken).toMatchObject({ fault: 'chain_broken' });
  });
});
