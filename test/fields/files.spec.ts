import { randomBytes } from 'node:crypto';
import { type ClientRequest, request } from 'node:http';
import { Connections, FileStore } from 'keelson/core';
import { LooseFiles } from '../../libs/files/src/store/loose-files.js';
import { csv, upload as importFile } from '../import/uploads.js';
import { useFixtureApp } from '../support/fixture-app.js';
import { until } from '../support/until.js';
import { create, diffs, errorsOf, repair } from './calls.js';
import { garage } from './garage.js';

const app = useFixtureApp(garage);
const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');
const withPapers = '/api/repairs/export?columns=title,papers';
const pdf = (bytes = 20) => Buffer.concat([Buffer.from('%PDF-'), randomBytes(bytes - 5)]);
const at = ({ id }, field = 'papers') => `/api/repairs/${id}/files/${field}`;
const reread = async ({ id }, user = 'chief') =>
  (await app.as(user).get(`/api/repairs/${id}`).expect(200)).body;
const upload = (path: string, content: Buffer = pdf(), filename = 'a.pdf', user = 'chief') =>
  app.as(user).post(path).attach('file', content, { filename });
const download = (path: string, user = 'chief') => app.as(user).get(path).responseType('blob');
const stored = async () =>
  (
    await app.sql(
      `SELECT (SELECT count(*) FROM keelson_file_chunks)::int AS chunks, (SELECT count(*) FROM keelson_loose_files)::int AS loose`,
    )
  )[0];
const chunksOf = ({ id }) => app.sql('SELECT FROM keelson_file_chunks WHERE file = $1', [id]);

async function withFile(values = {}, content = pdf(), name = 'a.pdf') {
  const record = await repair(app.as('chief'), values);
  const file = (await upload(at(record), content, name).expect(201)).body;
  return { record, file, path: `${at(record)}/${file.id}` };
}

/** An upload of which only the first 200 KB have been sent. */
async function stalled(path: string): Promise<ClientRequest> {
  const headers = { 'x-user': 'chief', 'content-type': 'multipart/form-data; boundary=b' };
  const call = request((await app.nest.getUrl()) + path, { method: 'POST', headers }).on(
    'error',
    () => undefined,
  );
  call.write('--b\r\nContent-Disposition: form-data; name="file"; filename="slow.pdf"\r\n\r\n');
  call.write(pdf(200 * 1024));
  return call;
}

it('gives back what was uploaded, as a change of the record, and deletes it for good', async () => {
  const content = pdf(300 * 1024);
  const { record, file, path } = await withFile({}, content, 'Sözleşme 1.pdf');
  expect(file).toEqual({
    id: expect.any(String),
    name: 'Sözleşme 1.pdf',
    size: content.length,
    type: 'application/pdf',
  });
  expect(await reread(record)).toMatchObject({
    version: 2,
    papers: [file],
    photo: [],
    _can: { attach: ['papers', 'photo'] },
  });
  expect((await download(path).expect(200)).body.equals(content)).toBe(true);

  await app.as('chief').patch(`/api/repairs/${record.id}`).send({ version: 2, papers: [] }).expect(200);
  expect((await reread(record)).papers).toEqual([file]);
  await app.as('chief').delete(path).expect(204);
  await download(path).expect(404);
  await app.as('chief').delete(path).expect(404);
  expect(await chunksOf(file)).toEqual([]);
  expect(diffs(await app.as('chief').get(`/api/repairs/${record.id}/history`)).slice(0, 2)).toEqual([
    'papers: Sözleşme 1.pdf > null',
    'papers: null > Sözleşme 1.pdf',
  ]);
});

it('replaces the file of a field that takes one, and keeps all of several uploads at once up to the limit', async () => {
  const record = await repair(app.as('chief'));
  const [first, second] = [
    (await upload(at(record, 'photo'))).body,
    (await upload(at(record, 'photo'))).body,
  ];
  expect([(await reread(record)).photo, await chunksOf(first)]).toEqual([[second], []]);
  const answers = await Promise.all([1, 2, 3, 4].map(() => upload(at(record))));
  expect(answers.flatMap((answer) => errorsOf(answer) ?? [])).toEqual(['file too_many_files']);
  expect((await reread(record)).papers).toHaveLength(3);
});

it('stores a repeated upload once', async () => {
  const [record, content, before] = [await repair(app.as('chief')), pdf(), await stored()];
  const send = (bytes: Buffer) => upload(at(record), bytes).set('Idempotency-Key', 'once');
  const { body } = await send(content).expect(201);
  await send(content).expect(201, body);
  expect((await send(pdf())).body.code).toBe('idempotency_key_reused');
  expect([(await reread(record)).papers, await stored()]).toEqual([
    [body],
    { ...before, chunks: before.chunks + 1 },
  ]);
});

describe('a refused or broken upload', () => {
  const raw = (path: string, body: string) =>
    app.as('chief').post(path).type('multipart/form-data; boundary=b').send(body);
  const head = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.pdf"\r\n\r\n';

  it.each<[string, (path: string) => any]>([
    ['file_over_limit', (path) => upload(path, pdf(300 * 1024 + 1))],
    ['file_over_limit', (path) => upload(path, pdf(5_000_000))],
    ['file_type', (path) => upload(path, pdf(), 'a.pdf.exe')],
    ['file_type', (path) => upload(path, pdf(), 'a\u202efdp.exe')],
    ['file_content', (path) => upload(path, Buffer.from('<script>alert(1)</script>'))],
    ['file_empty', (path) => upload(path, Buffer.of())],
    ['file_name', (path) => upload(path, pdf(), `${'a'.repeat(300)}.pdf`)],
    ['one_file', (path) => upload(path, pdf(200_000)).attach('file', pdf(), 'b.pdf')],
    ['unknown_field', (path) => app.as('chief').post(path).attach('scan', pdf(), 'a.pdf')],
    ['unknown_field', (path) => upload(path).field('note', 'x')],
    ['missing_file', (path) => app.as('chief').post(path).send({})],
    ['missing_file', (path) => raw(path, '--b--\r\n')],
    ['upload_broken', (path) => raw(path, `${head}%PDF-${'x'.repeat(200_000)}`)],
    ['value', (path) => upload(path, pdf(200_000), 'refused.pdf')],
    ['not_found', (path) => upload(path.replace('papers', 'title'))],
    ['forbidden', (path) => upload(path, pdf(), 'a.pdf', 'desk')],
    ['forbidden', (path) => upload(path, pdf(), 'a.pdf', 'auditor')],
  ])('gets %s, and leaves nothing (%#)', async (code, send) => {
    const [record, before] = [await repair(app.as('chief')), await stored()];
    const { body } = await send(at(record));
    expect(body.errors?.[0]?.code ?? body.code).toBe(code);
    expect([await reread(record), await stored()]).toEqual([record, before]);
  });

  it('holds no connection while the client stalls, and leaves nothing when it hangs up', async () => {
    const [record, before] = [await repair(app.as('chief')), await stored()];
    const call = await stalled(at(record));
    const { pool } = app.nest.get(Connections);
    await until(async () => (await stored()).chunks > before.chunks && pool.idleCount === pool.totalCount);
    await app
      .as('chief')
      .patch(`/api/repairs/${record.id}`)
      .send({ version: 1, title: 'Not locked' })
      .expect(200);
    call.destroy();
    await until(async () => JSON.stringify(await stored()) === JSON.stringify(before));
  });

  it('is refused if the record was closed while it arrived', async () => {
    const [record, before] = [await repair(app.as('chief')), await stored()];
    const call = await stalled(at(record));
    await until(async () => (await stored()).chunks > before.chunks);
    await app.sql(`UPDATE repair SET title = 'Locked meanwhile' WHERE id = $1`, [record.id]);
    const status = await new Promise((resolve) =>
      call.on('response', (response) => resolve(response.resume().statusCode)).end('\r\n--b--\r\n'),
    );
    expect([status, await stored()]).toEqual([403, before]);
  });

  it('is swept up after a crash, once its time has passed', async () => {
    const loose = app.nest.get(LooseFiles);
    const [crashed, running] = [await loose.begin(), await loose.begin()];
    for (const id of [crashed, running]) await app.nest.get(FileStore).put(id, 0, pdf());
    await app.sql(`UPDATE keelson_loose_files SET delete_after = now() - interval '1 minute' WHERE id = $1`, [
      crashed,
    ]);
    await loose.sweep();
    expect([await chunksOf({ id: crashed }), await chunksOf({ id: running })]).toEqual([[], [{}]]);
    await loose.drop(running);
  });
});

describe('a download', () => {
  it.each([
    ['a.pdf', pdf(), 'application/pdf', 'inline'],
    ['really a png.jpg', PNG, 'image/png', 'inline'],
    ['a.svg', Buffer.from('<svg onload="alert(1)"/>'), 'application/octet-stream', 'attachment'],
    ['<img src=x>;.html', Buffer.from('<script>alert(1)</script>'), 'application/octet-stream', 'attachment'],
  ])(
    'of %s is an attachment, and is previewed only if nothing in it can run',
    async (name, content, type, previewed) => {
      const { path } = await withFile({}, content, name);
      expect((await download(path)).headers).toMatchObject({
        'content-type': type,
        'content-disposition': expect.stringMatching(/^attachment; filename=/),
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringMatching(/^default-src 'none'.*sandbox/),
        'cache-control': 'private, no-store',
      });
      expect((await download(`${path}?preview=true`)).headers['content-disposition'].split(';')[0]).toBe(
        previewed,
      );
    },
  );

  it('obeys the scope and `visible`, and works through the record that holds the file only', async () => {
    const [north, south] = [await withFile({ branch: 'north' }), await withFile()];
    await download(north.path, 'mechanic').expect(404);
    await download(`${at(south.record)}/${north.file.id}`, 'mechanic').expect(404);
    await download(`${at(south.record, 'photo')}/${south.file.id}`, 'desk').expect(404);
    await download(south.path, 'desk').expect(404);
    await app.as('desk').delete(south.path).expect(403);
    await download(south.path, 'mechanic').expect(200);
  });

  it('opens to the others once the file is shared, and closes again', async () => {
    const { record, file, path } = await withFile({}, pdf(), 'Shared.pdf');
    await upload(at(record), pdf(), 'Private.pdf').expect(201);
    await download(path).expect(200);
    const share = (user: string, shared: boolean) => app.as(user).patch(path).send({ shared });
    await share('desk', true).expect(403);
    expect(
      (await app.as('desk').get(`/api/repairs?q=${record.title}&filter[papers][empty]=false`)).body.items,
    ).toEqual([]);
    await share('chief', true).expect(200, { ...file, shared: true });
    expect(await reread(record, 'desk')).toMatchObject({
      papers: [{ name: 'Shared.pdf' }],
      _can: { attach: ['photo'] },
    });
    await download(path, 'desk').expect(200);
    expect((await app.as('desk').get(withPapers).expect(200)).text).toContain('Shared.pdf');
    for (const other of [
      withPapers,
      `/api/repairs/${record.id}/history`,
      '/_keelson/audit?limit=500',
      '/_keelson/audit/export',
    ])
      expect((await app.as('desk').get(other).expect(200)).text).not.toContain('Private.pdf');
    await share('chief', false).expect(200, file);
    await download(path, 'desk').expect(404);
  });

  it('is logged, and sends nothing if it cannot be', async () => {
    const { record, path } = await withFile();
    expect(await app.entriesOf(() => download(path, 'mechanic'))).toMatchObject([
      {
        kind: 'read',
        action: 'download',
        user_name: 'mechanic',
        record: String(record.id),
        new_values: ['a.pdf'],
      },
    ]);
    await app.sql(`ALTER TABLE keelson_audit_entries ADD CONSTRAINT broken CHECK (false) NOT VALID`);
    const { status, text } = await app.as('mechanic').get(path);
    await app.sql('ALTER TABLE keelson_audit_entries DROP CONSTRAINT broken');
    expect([status, text.includes('%PDF')]).toEqual([503, false]);
  });
});

describe("a person's files", () => {
  async function ofPerson(content = pdf()) {
    const { id } = await create(app.as('chief'), 'drivers', { name: 'Fay Filed' });
    return {
      desk: `/_keelson/privacy/drivers/${id}`,
      ...(await withFile({ driver: id }, content, 'Fay.pdf')),
    };
  }

  it('are in their access report and their data file, and go with their erasure', async () => {
    const content = pdf(200_000);
    const { desk, record, file, path } = await ofPerson(content);
    await download(path, 'mechanic').expect(200);
    const officer = app.as('officer');
    expect((await officer.get(`${desk}/access`)).body.items[0]).toMatchObject({
      kind: 'download',
      user: 'mechanic',
      labels: { kind: 'Download' },
    });
    expect(JSON.parse((await officer.get(`${desk}/export`)).text).files).toEqual([
      {
        ...file,
        model: 'Repair',
        record: String(record.id),
        field: 'papers',
        base64: content.toString('base64'),
      },
    ]);
    await officer.post(`${desk}/erase`).send({}).expect(200);
    expect([(await reread(record)).papers, await chunksOf(file)]).toEqual([[], []]);
    expect(await app.sql(`SELECT FROM keelson_audit_entries e WHERE e::text LIKE '%Fay.pdf%'`)).toEqual([]);
  });

  it('cannot be deleted under a hold, by any path, though more can be added', async () => {
    const { desk, record, path } = await ofPerson();
    await app.as('officer').post(`${desk}/hold`).send({ reason: 'A dispute' }).expect(201);
    expect((await app.as('chief').delete(path).expect(409)).body.code).toBe('legal_hold');
    await expect(app.sql('UPDATE repair SET papers = NULL WHERE id = $1', [record.id])).rejects.toThrow(
      /legal hold/,
    );
    await upload(at(record)).expect(201);
    await download(path).expect(200);
  });

  it('go with their record, even by raw SQL, and stay when SQL moves them to another field', async () => {
    const { record, file } = await withFile();
    await app.sql('UPDATE repair SET photo = papers, papers = NULL WHERE id = $1', [record.id]);
    await download(`${at(record, 'photo')}/${file.id}`).expect(200);
    await app.sql('DELETE FROM repair WHERE id = $1', [record.id]);
    expect(await chunksOf(file)).toEqual([]);
  });
});

it('keeps an imported record that has got a file since from being undone', async () => {
  const { body } = await importFile(app.as('chief'), 'repairs', csv('Title,Steps', 'Imported,Look')).expect(
    200,
  );
  const [record] = (await app.as('chief').get('/api/repairs?filter[title]=Imported')).body.items;
  await upload(at(record)).expect(201);
  const undone = await app.as('chief').post(`/_keelson/imports/${body.importId}/undo`).expect(200);
  expect(undone.body).toMatchObject({ deleted: 0, kept: [{ code: 'changed_since' }] });
});
