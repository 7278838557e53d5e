import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Eraser, Extensions } from 'keelson/core';
import { JobRuns } from 'keelson/jobs';
import { actAs, auditEntries, queuedJobs } from 'keelson/testing';
import { calls, Ticket, useDesk } from './desk.js';

const SECRET = 'what the endpoint and the app both know';
const received: { url: string; headers: IncomingHttpHeaders; body: string }[] = [];
const endpoint = createServer(async (request, response) => {
  received.push({ url: request.url!, headers: request.headers, body: await text(request) });
  if (request.url === '/hang-up') request.socket.destroy();
  else if (request.url !== '/silent')
    response.writeHead(Number(request.url!.slice(1)), { location: '/200' }).end('internal details');
});
let host: string;

beforeAll(async () => {
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  host = `127.0.0.1:${(endpoint.address() as AddressInfo).port}`;
});
beforeEach(() => void received.splice(0));
afterAll(() => void endpoint.close().closeAllConnections());

const desk = useDesk(() => ({ http: { hosts: [host], secret: SECRET, timeoutMs: 2000 } }));

describe('a script', () => {
  it.each([
    [{ task: 'tickets.gone' }, 'task', 'unknown_task'],
    [{ params: { title: 'x'.repeat(21) } }, 'params.title', 'too_long'],
    [{ params: { colour: 'red' } }, 'params.colour', 'unknown_field'],
    [{ params: 'rm -rf' }, 'params', 'not_object'],
    [{ attempts: 6 }, 'attempts', 'too_big'],
  ])('is refused with %j', async (body, field, code) => {
    const answer = await desk.post('scripts', { name: 'Open', task: 'tickets.open', ...body }).expect(422);
    expect(answer.body.errors).toMatchObject([{ field, code }]);
  });

  it("needs its task's permission to be made, changed, run or deleted", async () => {
    const script = await desk.script();
    await desk.post('scripts', { name: 'Open', task: 'tickets.open' }, 'noTask').expect(403);
    expect((await desk.patch(script, { name: 'Mine' }, 'noTask')).status).toBe(403);
    await desk.as('noTask').post(`${script.path}/run`).expect(403);
    await desk.as('noTask').delete(script.path).expect(403);
  });

  it('keeps its task', async () => {
    const { body } = await desk.patch(await desk.script(), { task: 'tickets.hang' });
    expect(body.errors).toMatchObject([{ field: 'task', code: 'immutable' }]);
  });

  it('runs as whoever asks, and its request id leads to what it changed', async () => {
    const script = await desk.script();
    const { body: queued } = await desk.as('ben').post(`${script.path}/run`).expect(202);
    await desk.drain();

    const [run] = await desk.runs(script);
    expect(queued).toMatchObject({ id: run.id, result: 'queued' });
    expect(calls).toMatchObject([{ user: 'ben', params: { title: 'Check' }, context: { runId: run.id } }]);
    expect(run).toMatchObject({ result: 'succeeded', source: 'manual', runAs: 'ben', statusCode: 200 });
    expect(run.durationMs).toEqual(expect.any(Number));
    expect(await auditEntries(desk.app.nest, { requestId: run.requestId })).toMatchObject([
      { kind: 'create', model: Ticket.name, user: 'ben', action: 'tickets.open' },
    ]);
    expect(await desk.read(script)).toMatchObject({ lastResult: 'succeeded', version: script.version });
  });

  it('gets one attempt, whose writes are undone and whose masked values stay masked', async () => {
    const run = await desk.runNow(await desk.script({ params: { fail: 'masked' } }));
    expect(run).toMatchObject({ result: 'failed', statusCode: 500, attempts: 1 });
    expect(run.error).toMatch(/^No bank for \S+ 3000$/);
    expect(await desk.sql('SELECT FROM ticket')).toEqual([]);
    expect(await queuedJobs(desk.app.nest)).toEqual([]);
  });

  it('keeps the values of a failed statement out of the log', async () => {
    const run = await desk.runNow(await desk.script({ params: { fail: 'sql' } }));
    expect(run.result).toBe('failed');
    expect(JSON.stringify(run)).not.toContain('DE8937');
  });

  it('is tried again after a wait when it asks for more attempts', async () => {
    const script = await desk.script({ attempts: 2, params: { fail: 'masked' } });
    expect(await desk.runNow(script)).toMatchObject({ result: 'queued', attempts: 1 });
    await desk.patch(script, { params: {} });
    await desk.workAt('2027-03-22T08:35:00Z');
    expect(await desk.runs(script)).toMatchObject([{ result: 'succeeded', attempts: 2, error: null }]);
  });

  it('is stopped at its timeout even if it hangs', async () => {
    const run = await desk.runNow(await desk.script({ task: 'tickets.hang' }));
    expect(run).toMatchObject({ result: 'failed', reason: 'timeout', statusCode: 504 });
    expect(calls[0]!.context.signal.aborted).toBe(true);
    expect(await desk.sql('SELECT FROM ticket')).toEqual([]);
  });

  it('is not repeated when its job comes back from a worker that died', async () => {
    const script = await desk.script();
    await desk.as().post(`${script.path}/run`).expect(202);
    await desk.sql(`UPDATE keelson_script_runs SET result = 'running', attempts = 1`);
    await desk.drain();
    expect(await desk.runs(script)).toMatchObject([{ result: 'failed', reason: 'interrupted' }]);
    expect(calls).toEqual([]);
  });

  it('is logged as failed when someone cancels its job', async () => {
    const script = await desk.script();
    await desk.as().post(`${script.path}/run`).expect(202);
    const [job] = await queuedJobs(desk.app.nest);
    await desk.app.nest.get(JobRuns).cancel(job!.id, { by: 'ben', reason: 'Not today' });
    await desk.tickAt('2027-03-22T08:31:00Z');
    expect(await desk.runs(script)).toMatchObject([{ result: 'failed', reason: 'interrupted' }]);
  });

  it('offers its parameters as fields', async () => {
    const { tasks } = (await desk.as('noTask').get('/_keelson/scheduler').expect(200)).body;
    expect(tasks.find(({ name }) => name === 'tickets.open')).toMatchObject({
      allowed: false,
      params: [
        { name: 'title', kind: 'text', required: false, default: 'Check', maxLength: 20 },
        { name: 'fail', kind: 'choice', choices: [{ value: 'masked' }, { value: 'sql' }] },
      ],
    });
  });
});

describe('the run log', () => {
  it('keeps successes an hour, failures three days, and the last run always', async () => {
    const script = await desk.script({ params: { fail: 'masked' } });
    await desk.runNow(script);
    await desk.patch(script, { params: {} });
    await desk.runNow(script);
    const last = await desk.runNow(script);
    const resultsAt = async (time) => {
      await desk.tickAt(time);
      return (await desk.runs(script)).map(({ result }) => result);
    };

    expect(await resultsAt('2027-03-22T09:29:00Z')).toEqual(['failed', 'succeeded', 'succeeded']);
    expect(await resultsAt('2027-03-22T09:35:00Z')).toEqual(['failed', 'succeeded']);
    expect(await resultsAt('2027-03-25T08:29:00Z')).toEqual(['failed', 'succeeded']);
    await desk.tickAt('2028-01-01T00:00:00Z');
    expect(await desk.runs(script)).toMatchObject([{ id: last.id }]);
  });

  it('is filtered by result, and cannot be written', async () => {
    const script = await desk.script();
    const run = await desk.runNow(script);
    expect((await desk.read({ path: `${script.path}/runs?filter[result]=failed` })).items).toEqual([]);
    await desk.as().get('/_keelson/scripts/not-an-id/runs').expect(404);
    expect((await desk.as().delete(`/_keelson/script-runs/${run.id}`)).ok).toBe(false);
    expect(await desk.runs(script)).toHaveLength(1);
  });

  it('loses the messages that name an erased person', async () => {
    const script = await desk.script({ params: { fail: 'masked' } });
    await desk.runNow(script);
    const { nest } = desk.app;
    const erasers = nest.get(Extensions).all(Eraser);
    const erase = (identifier) =>
      actAs(nest, 'ada', () =>
        erasers
          .find(({ name }) => name === 'script_runs')!
          .erase({ model: 'Person', id: '1', records: new Map(), identifiers: [identifier] }),
      );
    expect([await erase('Nobody Else'), await erase('NO BANK')]).toEqual([0, 1]);
    expect(await desk.runs(script)).toMatchObject([{ result: 'failed', error: null }]);
  });
});

describe('the HTTP task', () => {
  const calling = (path: string, data?: object) =>
    desk.script({ task: 'http.call', params: { url: `http://${host}${path}`, data } });

  it('posts a body that the endpoint can verify', async () => {
    const run = await desk.runNow(await calling('/201', { team: 'Şişli' }));
    const [{ headers, body }] = received as [(typeof received)[0]];
    const [, time, signature] = /^t=(\d+),v1=(\w+)$/.exec(String(headers['keelson-signature']))!;

    expect(run).toMatchObject({ result: 'succeeded', statusCode: 201 });
    expect(JSON.parse(body)).toMatchObject({ runId: run.id, source: 'manual', data: { team: 'Şişli' } });
    expect(signature).toBe(createHmac('sha256', SECRET).update(`${time}.${body}`).digest('hex'));
  });

  it.each([
    ['/307', 307, 'The endpoint answered 307. Redirects are not followed.'],
    ['/503', 503, 'The endpoint answered 503.'],
    ['/hang-up', 502, 'The endpoint could not be reached.'],
    ['/silent', 504, 'The endpoint did not answer within 2 s.'],
  ])('fails on %s after one request', async (path, statusCode, error) => {
    expect(await desk.runNow(await calling(path))).toMatchObject({ result: 'failed', statusCode, error });
    expect(received.map(({ url }) => url)).toEqual([path]);
  });

  it.each([
    [
      'the same server under a name that is not listed',
      () => `http://${host.replace('127.0.0.1', 'localhost')}/200`,
      'host_not_listed',
    ],
    ['a password', () => `http://ada:secret@${host}/200`, 'url_credentials'],
    ['another scheme', () => `ftp://${host}/200`, 'not_url'],
  ])('is not saved with %s', async (_, url, code) => {
    const answer = await desk.post('scripts', { name: 'Call', task: 'http.call', params: { url: url() } });
    expect(answer.body.errors).toMatchObject([{ field: 'params.url', code }]);
  });

  it('checks the host again before each run', async () => {
    const script = await calling('/200');
    const url = `http://${host.replace('127.0.0.1', 'localhost')}/200`;
    await desk.sql('UPDATE keelson_scripts SET params = $1', [{ url }]);
    expect(await desk.runNow(script)).toMatchObject({ result: 'failed', statusCode: 422 });
    expect(received).toEqual([]);
  });
});
