import { auditEntries, auditEntriesDuring, queuedJobs } from 'keelson/testing';
import { calls, noting, useDesk } from './desk.js';
import { useEndpoint } from './endpoint.js';

const IBAN = 'DE89370400440532013000';
const endpoint = useEndpoint();
const desk = useDesk(() => ({
  http: { hosts: [endpoint.host], secret: 'what the endpoint and the app both know' },
}));

const trigger = async (body: object, script: object = { task: 'desk.note' }, user?: string) =>
  desk.create('triggers', { script: (await desk.script(script)).id, resource: 'tickets', ...body }, user);
const webhook = (body: object, user?: string) =>
  trigger({ resource: 'contracts', ...body }, { task: 'http.call', params: { url: endpoint.url } }, user);
const insert = async (table: string, values: string) =>
  (await desk.sql(`INSERT INTO ${table} VALUES ${values} RETURNING id`)).map(({ id }) => id);
const ticket = async (secret = false) =>
  (await insert('ticket (version, title, secret)', `(1, 'Printer', ${secret})`))[0];
const events = async () => {
  await desk.drain();
  return calls.splice(0).map(({ context }) => context.event);
};

describe('a trigger on the feed', () => {
  it('fires on raw SQL, but not for what was changed before it was made or while it was off', async () => {
    await ticket();
    const made = await trigger({ event: 'created' });
    const id = await ticket();
    expect(await events()).toEqual([{ type: 'created', resource: 'tickets', ids: [id] }]);

    await desk.patch(made, { enabled: false });
    await ticket();
    await desk.patch(made, { enabled: true });
    const later = await ticket();
    await desk.patch(made, { name: 'Renamed' });
    expect(await events()).toMatchObject([{ ids: [later] }]);
  });

  it('is not looked up by a save', async () => {
    await trigger({ event: 'created' });
    await desk.as().post('/api/tickets').send({ title: 'Printer' }).expect(201);
    expect(await queuedJobs(desk.app.nest)).toEqual([]);
    expect(await events()).toHaveLength(1);
  });

  it('gives the records of a large statement to runs of at most 1,000', async () => {
    await trigger({ event: 'created' });
    await desk.sql(`INSERT INTO ticket (version, title) SELECT 1, 'Bulk' FROM generate_series(1, 2100)`);
    const lists = (await events()).map(({ ids }) => ids);
    expect(Math.max(...lists.map(({ length }) => length))).toBe(1000);
    expect([lists.flat().length, new Set(lists.flat()).size]).toEqual([2100, 2100]);
  });

  it('waits for the named fields, also when a transition changes one', async () => {
    const id = await ticket();
    await trigger({ event: 'changed', fields: ['title', 'state'] }, undefined, 'ben');
    await desk.sql('UPDATE ticket SET secret = true');
    expect(await events()).toEqual([]);
    await desk.sql(`UPDATE ticket SET title = 'Scanner'`);
    await desk.as('ben').post(`/api/tickets/${id}/transitions/close`).expect(200);
    expect(await events()).toMatchObject([{ ids: [id] }, { ids: [id] }]);
  });

  it('fires for the deletion of a record that was in its creator’s scope, and for no other', async () => {
    const [open] = [await ticket(), await ticket(true)];
    await trigger({ event: 'deleted' });
    await desk.sql('DELETE FROM ticket');
    expect(await events()).toEqual([{ type: 'deleted', resource: 'tickets', ids: [open] }]);
  });

  it('is refused for deletions where the scope cannot be told afterwards', async () => {
    const body = { name: 'x', script: (await desk.script()).id, resource: 'contracts', event: 'deleted' };
    expect((await desk.post('triggers', body)).body.errors).toMatchObject([{ code: 'deletions_unknown' }]);
    await desk.post('triggers', body, 'ben').expect(201);
  });

  it('is not fired by a later step of its own run, even when the run is gone from the log', async () => {
    await trigger(
      { event: 'created' },
      { task: 'desk.note', then: [{ waitSeconds: 60, task: 'tickets.open' }] },
    );
    await ticket();
    await desk.drain();
    await desk.sql(`UPDATE keelson_feed_consumers SET retry_at = '2027-03-22T08:40:00Z'`);
    await desk.workAt('2027-03-22T08:35:00Z');
    await desk.sql('DELETE FROM keelson_script_runs');
    await desk.sql(`UPDATE keelson_trigger_chains SET at = at - interval '1 day'`);
    await desk.workAt('2027-03-22T08:45:00Z');
    expect([calls.length, await desk.sql('SELECT FROM keelson_script_runs')]).toEqual([2, []]);
    await desk.tickAt('2027-03-22T08:46:00Z');
    expect(await desk.sql('SELECT FROM keelson_trigger_chains')).toEqual([]);
  });

  it('still fires for a resource that is not audited', async () => {
    await trigger({ resource: 'notes', event: 'created' });
    const { body } = await desk.as().post('/api/notes').send({ text: 'Hello' }).expect(201);
    expect(await events()).toEqual([{ type: 'created', resource: 'notes', ids: [body.id] }]);
  });
});

describe('a webhook', () => {
  it('carries the changed fields as its creator may see them, and logs that they were read', async () => {
    const [id] = await insert('contract (name, team)', `('Cleaning', 'red'), ('Guards', 'blue')`);
    await webhook({ event: 'changed' });
    await desk.sql(
      `UPDATE contract SET ends = '2027-06-30', iban = '${IBAN}', rating = 'poor', internal = 'x'`,
    );
    const entries = await auditEntriesDuring(desk.app.nest, () => desk.drain());

    expect(endpoint.bodies).toMatchObject([{ event: { type: 'changed', resource: 'contracts', ids: [id] } }]);
    expect(endpoint.bodies[0].changes).toMatchObject([
      { record: String(id), operation: 'update', actor: expect.stringMatching(/^db:/) },
    ]);
    expect(endpoint.bodies[0].changes[0].fields).toEqual([
      { field: 'ends', old: null, new: '2027-06-30' },
      { field: 'iban', old: null, new: '•••• 3000' },
    ]);
    expect(entries).toMatchObject([
      { kind: 'read', user: 'ada', reads: [{ model: 'Contract', id: String(id) }] },
    ]);
  });

  it('does not tell that a hidden field has changed', async () => {
    await insert('contract (name)', `('Cleaning')`);
    const blind = [
      await webhook({ event: 'changed' }),
      await webhook({ event: 'changed', fields: ['rating'] }),
    ];
    await webhook({ event: 'changed', fields: ['rating'] }, 'ben');
    await desk.sql(`UPDATE contract SET rating = 'poor'`);
    await desk.drain();
    expect(endpoint.bodies).toMatchObject([{ changes: [{ fields: [{ field: 'rating', new: 'poor' }] }] }]);
    for (const each of blind) expect(await desk.runs(each)).toEqual([]);
  });

  it('tells of a record that is deleted before its run starts', async () => {
    await webhook({ event: 'created' }, 'ben');
    await insert('contract (name)', `('Cleaning')`);
    await desk.sql('DELETE FROM contract');
    await desk.drain();
    expect(endpoint.bodies).toMatchObject([{ changes: [{ operation: 'create' }] }]);
  });

  it('names a transition without its comment', async () => {
    const id = await ticket();
    await webhook({ resource: 'tickets', event: 'transitioned' });
    await desk
      .as('ben')
      .post(`/api/tickets/${id}/transitions/close`)
      .send({ comment: 'Private' })
      .expect(200);
    await desk.drain();
    const [{ actor, transition }] = endpoint.bodies[0].changes;
    expect([actor, transition]).toEqual(['ben', { name: 'close', from: 'open', to: 'closed' }]);
  });

  it('is tried eight times with doubling waits, and then once for each retry from the log', async () => {
    const made = await webhook({ event: 'created' });
    endpoint.answer = () => 503;
    await insert('contract (name)', `('Cleaning')`);
    await desk.drain();
    const waits: number[] = [];
    for (let [run] = await desk.runs(made); run.result === 'queued'; [run] = await desk.runs(made)) {
      waits.push(Math.round((Date.parse(run.continuesAt) - +desk.app.clock.now()) / 30_000) * 30);
      await desk.workAt(run.continuesAt);
    }
    expect(waits).toEqual([30, 60, 120, 240, 480, 960, 1920]);
    const [failed] = await desk.runs(made);
    expect(failed).toMatchObject({ result: 'failed', attempts: 8, statusCode: 503 });

    endpoint.answer = () => 204;
    await desk.post(`script-runs/${failed.id}/retry`, {}).expect(202);
    await desk.drain();
    expect(await desk.runs(made)).toMatchObject([{ result: 'succeeded', attempts: 9, error: null }]);
    expect(endpoint.bodies).toEqual(Array(9).fill({ ...endpoint.bodies[0], deliveryId: failed.id }));
  });

  it('is sent again as a new run, with its creator’s rights whoever asks', async () => {
    const made = await webhook({ event: 'created' });
    await insert('contract (name, rating)', `('Cleaning', 'poor')`);
    await desk.drain();
    const [first] = await desk.runs(made);
    expect((await desk.post(`script-runs/${first.id}/retry`, {})).body.code).toBe('run_succeeded');
    const { body: second } = await desk.post(`script-runs/${first.id}/send-again`, {}, 'ben').expect(202);
    await desk.drain();

    expect(second.runAs).toBe('ada');
    expect(endpoint.bodies[1]).toEqual({ ...endpoint.bodies[0], runId: second.id, deliveryId: second.id });
    expect(await auditEntries(desk.app.nest, { record: first.id })).toContainEqual(
      expect.objectContaining({ user: 'ben', action: 'send-again', ok: true }),
    );
  });

  it('cannot be sent again to an address that its creator has not agreed to', async () => {
    const made = await webhook({ event: 'created' });
    await insert('contract (name)', `('Cleaning')`);
    await desk.drain();
    await desk.patch(
      { path: `/_keelson/scripts/${made.script.id}` },
      { params: { url: `${endpoint.url}/ben` } },
      'ben',
    );
    const [run] = await desk.runs(made);
    expect((await desk.post(`script-runs/${run.id}/send-again`, {}, 'ben')).body.code).toBe('switched_off');
  });
});

describe('a secret parameter', () => {
  const TOKEN = 'Bearer 0f9e8d7c6b5a';
  const calling = (authorization: string, url = endpoint.url) => ({
    task: 'http.call',
    params: { url, authorization },
  });
  const sent = () => endpoint.received.splice(0).map(({ headers }) => headers.authorization);

  it('reaches the task, and is in no response, table or audit entry', async () => {
    const script = await desk.script({ ...calling(TOKEN), then: [calling(`${TOKEN}2`)] });
    await desk.runNow(script);
    expect(sent()).toEqual([TOKEN, `${TOKEN}2`]);
    expect(script).toMatchObject({ ...calling('••••'), then: [calling('••••')] });
    const stored =
      await desk.sql(`SELECT s::text FROM keelson_scripts s UNION ALL SELECT r::text FROM keelson_script_runs r
      UNION ALL SELECT e::text FROM keelson_audit_entries e WHERE model = 'Script'`);
    expect(JSON.stringify([script, stored])).not.toContain('0f9e8d');
  });

  it('stays while its mask is sent back, and can be replaced or removed', async () => {
    const script = await desk.script(calling(TOKEN));
    for (const params of [
      { ...script.params, data: { team: 'red' } },
      calling('Bearer new').params,
      { url: endpoint.url },
    ]) {
      expect((await desk.patch(script, { params })).status).toBe(200);
      await desk.runNow(script);
    }
    expect(sent()).toEqual([TOKEN, 'Bearer new', undefined]);
    expect(await desk.sql('SELECT secret FROM keelson_scripts')).toEqual([{ secret: null }]);
  });

  it('moves with its step', async () => {
    const script = await desk.script({
      then: [calling('one', `${endpoint.url}/1`), calling('two', `${endpoint.url}/2`)],
    });
    await desk.patch(script, { then: script.then.toReversed() });
    await desk.runNow(script);
    await desk.patch(script, { then: script.then.slice(0, 1) });
    await desk.runNow(script);
    expect(sent()).toEqual(['two', 'one', 'one']);
  });

  it('must be entered again for another origin, or where none is stored', async () => {
    const script = await desk.script(calling(TOKEN));
    const again = [{ field: 'params.authorization', code: 'secret_again' }];
    const moved = calling('••••', endpoint.url.replace('http:', 'https:'));
    expect((await desk.patch(script, { params: moved.params })).body.errors).toMatchObject(again);
    expect((await desk.post('scripts', { name: 'Copy', ...calling('••••') })).body.errors).toMatchObject(
      again,
    );
  });

  it('is masked in the message of a failure', async () => {
    noting.effect = (params) => Promise.reject(new Error(`Refused: ${params.token}`));
    const run = await desk.runNow(await desk.script({ task: 'desk.note', params: { token: TOKEN } }));
    expect(run.error).toBe('Refused: ••••');
  });

  it('fails the run, and sends no mask, once it cannot be decrypted', async () => {
    const script = await desk.script(calling(TOKEN));
    await desk.sql(`UPDATE keelson_scripts SET secret = repeat('A', 64)`);
    expect((await desk.runNow(script)).error).toContain('Enter it again');
    expect(sent()).toEqual([]);
  });
});
