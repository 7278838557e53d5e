import { queuedJobs } from 'keelson/testing';
import { calls, noting, useDesk } from './desk.js';
import { useEndpoint } from './endpoint.js';

const endpoint = useEndpoint();
const desk = useDesk(() => ({
  http: { hosts: [endpoint.host], secret: 'what the endpoint and the app both know' },
}));

const note = (text: string, more: object = {}) => ({ task: 'desk.note', params: { text }, ...more });
const texts = () => calls.map(({ params }: any) => params.text);
const results = (run) => run.steps.map(({ result }) => result);
const lastRun = async (script) => (await desk.runs(script)).at(-1);
const failOn = (text: string) => {
  noting.effect = (params) => params.text === text && Promise.reject(new Error('Not now'));
};

describe('a script with steps', () => {
  it.each([
    [{ then: 'later' }, 'then'],
    [{ then: [{ task: 'tickets.gone' }] }, 'then.0.task'],
    [{ then: [note('a'), note('b', { waitSeconds: -1 })] }, 'then.1.waitSeconds'],
    [{ then: [note('a', { wait: 5 })] }, 'then.0.wait'],
    [{ then: [{ task: 'tickets.open', params: { title: 7 } }] }, 'then.0.params.title'],
    [{ then: Array(20).fill(note('a')) }, 'then'],
  ])('is refused with %j', async (body, field) => {
    const answer = await desk.post('scripts', { name: 'Steps', task: 'desk.note', ...body }).expect(422);
    expect(answer.body.errors).toMatchObject([{ field }]);
  });

  it('needs the permission of every step', async () => {
    const body = { name: 'Steps', ...note('a'), then: [{ task: 'tickets.open' }] };
    await desk.post('scripts', body, 'noTask').expect(403);
    const script = await desk.script(body);
    await desk.as('noTask').post(`${script.path}/run`).expect(403);
    await desk.post('schedules', { name: 'x', script: script.id, cron: '0 9 * * *' }, 'noTask').expect(403);
    expect((await desk.patch(script, { then: [] }, 'noTask')).status).toBe(403);
  });

  it('waits as a row in the queue, and shows each step in the log', async () => {
    const script = await desk.script({
      ...note('export'),
      then: [note('call', { waitSeconds: 120 }), note('tidy')],
    });
    const waiting = await desk.runNow(script);
    expect([waiting.result, ...results(waiting)]).toEqual(['queued', 'succeeded', 'waiting', 'pending']);
    expect(await queuedJobs(desk.app.nest)).toHaveLength(1);
    await desk.workAt('2027-03-22T08:31:55Z');
    expect(texts()).toEqual(['export']);

    await desk.workAt(waiting.continuesAt);
    await desk.workAt('2027-03-22T08:33:00Z');
    const run = await lastRun(script);
    expect(texts()).toEqual(['export', 'call', 'tidy']);
    expect([run.result, ...results(run)]).toEqual(Array(4).fill('succeeded'));
    expect(new Set(calls.map(({ context }) => context.deliveryId)).size).toBe(3);
    expect(new Set(run.steps.map(({ requestId }) => requestId)).size).toBe(3);
  });

  it('stops at a failed step, and a retry goes on from there', async () => {
    const script = await desk.script({ ...note('a'), then: [note('b'), note('c')] });
    failOn('b');
    const failed = await desk.runNow(script);
    expect(failed).toMatchObject({ result: 'failed', error: 'Not now' });
    expect(results(failed)).toEqual(['succeeded', 'failed', 'skipped']);

    delete noting.effect;
    const retry = (user?: string) => desk.post(`script-runs/${failed.id}/retry`, {}, user);
    expect((await retry('ben')).body.code).toBe('run_of_other');
    const answers = await Promise.all([retry(), retry()]);
    expect(answers.map(({ status }) => status).sort()).toEqual([202, 409]);
    await desk.drain();
    expect(texts()).toEqual(['a', 'b', 'b', 'c']);
    expect(await desk.runs(script)).toMatchObject([{ id: failed.id, result: 'succeeded', error: null }]);
  });

  it('gives each step the script’s attempts, and counts as one run', async () => {
    const schedule = await desk.schedule({}, { ...note('a'), attempts: 2, then: [note('b')] });
    noting.effect = () => calls.length % 2 === 1 && Promise.reject(new Error('Not now'));
    for (const minute of ['00', '01', '02']) await desk.workAt(`2027-03-22T09:${minute}:00Z`);
    expect(texts()).toEqual(['a', 'a', 'b', 'b']);
    expect(await lastRun(schedule)).toMatchObject({
      result: 'succeeded',
      steps: [{ attempts: 2 }, { attempts: 2 }],
    });
    expect((await desk.read({ path: '/_keelson/scheduler' })).monthlyRuns.used).toBe(1);
  });

  it('checks its user again after a wait', async () => {
    const script = await desk.script({ ...note('a'), then: [{ waitSeconds: 60, task: 'tickets.open' }] });
    await desk.runNow(script);
    desk.users.get('ada')!.permissions.delete('ticket.automate');
    await desk.workAt('2027-03-22T08:35:00Z');
    const run = await lastRun(script);
    expect([run.reason, ...results(run)]).toEqual(['permission_gone', 'succeeded', 'skipped']);
  });

  it('does not go on with what someone else changed during a step or a wait', async () => {
    const script = await desk.script({ ...note('a'), then: [note('b', { waitSeconds: 60 })] });
    await desk.runNow(script);
    noting.effect = async (_, { checkpoint }) => {
      await checkpoint();
      await desk.patch(script, { then: [note('ben’s')] }, 'ben');
    };
    await desk.runNow(script);
    await desk.workAt('2027-03-22T08:35:00Z');
    expect(texts()).toEqual(['a', 'a']);
    const stopped = { reason: 'changed_by_other', steps: [{ result: 'succeeded' }, { result: 'skipped' }] };
    expect(await desk.runs(script)).toMatchObject([stopped, stopped]);
  });

  it('stops when its own user puts another task where it waits', async () => {
    const script = await desk.script({ ...note('a'), then: [note('b', { waitSeconds: 60 })] });
    await desk.runNow(script);
    await desk.patch(script, { then: [{ task: 'tickets.open' }, note('b')] });
    await desk.workAt('2027-03-22T08:35:00Z');
    expect(await lastRun(script)).toMatchObject({ result: 'skipped', reason: 'steps_changed' });
  });

  it('stays in the log for an hour from the end of its wait', async () => {
    const script = await desk.script({ ...note('a'), then: [note('b', { waitSeconds: 7200 })] });
    await desk.runNow(script);
    await desk.patch(script, { then: [note('b')] });
    await desk.workAt('2027-03-22T10:31:00Z');
    await desk.runNow(script);
    await desk.tickAt('2027-03-22T11:00:00Z');
    expect(await desk.runs(script)).toHaveLength(2);
  });
});

describe('a step that finds records', () => {
  const ending = { resource: 'contracts', dateField: 'ends', withinDays: 30 };
  const finding = (params: object, ...then: object[]) => desk.script({ task: 'records.find', params, then });
  const call = (more: object = {}) => ({ task: 'http.call', params: { url: endpoint.url }, ...more });
  const labels = () =>
    endpoint.received.splice(0).map(({ body }) => body.records.items.map(({ _label }) => _label).join());

  beforeEach(() =>
    desk.sql(`INSERT INTO contract (name, team, ends, rating, iban) VALUES
      ('Cleaning', 'red', '2027-03-22', 'poor', 'DE89370400440532013000'), ('Catering', 'red', '2027-04-21', NULL, NULL),
      ('Parking', 'red', '2027-04-22', NULL, NULL), ('Phones', 'red', '2027-03-21', NULL, NULL),
      ('Guards', 'blue', '2027-04-01', NULL, NULL)`),
  );

  it('hands on those in its user’s scope, with the chosen fields as that user sees them', async () => {
    const run = await desk.runNow(await finding({ ...ending, fields: ['ends', 'rating', 'iban'] }, call()));
    expect(run.steps).toMatchObject([{ found: 2 }, { result: 'succeeded' }]);
    expect(endpoint.bodies[0].records).toEqual({
      resource: 'contracts',
      items: [
        { id: expect.any(Number), _label: 'Catering', ends: '2027-04-21', rating: null, iban: null },
        { id: expect.any(Number), _label: 'Cleaning', ends: '2027-03-22', rating: null, iban: '•••• 3000' },
      ],
    });
  });

  it('follows its user’s saved view, as that is at the time of the run', async () => {
    const save = (query: string) =>
      desk
        .post('views', { resource: 'contracts', name: 'Mine', query, columns: [], replace: true })
        .expect(201);
    await save('filter[name][contains]=p&sort=-name');
    const script = await finding({ resource: 'contracts', view: 'Mine' }, call());
    await desk.runNow(script);
    await save('q=cat');
    await desk.runNow(script);
    expect(labels()).toEqual(['Phones,Parking', 'Catering']);

    await desk.as('ben').post(`${script.path}/run`).expect(202);
    await desk.drain();
    expect((await lastRun(script)).error).toContain('You have no saved view of these records named “Mine”.');
  });

  it.each([
    [{ resource: 'scripts' }, 'resource', 'not_choice'],
    [{ view: 'None' }, 'view', 'no_such_view'],
    [{ filter: 'filter[colour]=red' }, 'filter', 'unknown_field'],
    [{ filter: 'filter[iban][contains]=DE' }, 'filter', 'filter_masked'],
    [{ dateField: 'name', withinDays: 3 }, 'dateField', 'not_choice'],
    [{ dateField: 'ends' }, 'withinDays', 'required'],
    [{ fields: ['internal'] }, 'fields', 'not_choice'],
  ])('is refused with %j', async (params, field, code) => {
    const body = { name: 'Find', task: 'records.find', params: { resource: 'contracts', ...params } };
    expect((await desk.post('scripts', body)).body.errors).toMatchObject([
      { field: `params.${field}`, code },
    ]);
  });

  it('ends the run when nothing matches', async () => {
    const run = await desk.runNow(await finding({ resource: 'contracts', filter: 'q=nothing' }, call()));
    expect([run.result, ...results(run), ...labels()]).toEqual(['succeeded', 'succeeded', 'skipped']);
  });

  it('fails when more match than a run can take', async () => {
    await desk.sql(`INSERT INTO contract (name) SELECT 'Bulk' FROM generate_series(1, 1001)`);
    const run = await desk.runNow(await finding({ resource: 'contracts' }, call()));
    expect([run.error, ...labels()]).toEqual(['More than 1000 records were found. Narrow the filter.']);
  });

  it('is followed by one call for each, and a retry repeats none that went through', async () => {
    const script = await finding({ resource: 'contracts' }, call({ forEach: true }), note('done'));
    endpoint.answer = ({ records }) => (records.items[0]._label === 'Parking' ? 500 : 200);
    const failed = await desk.runNow(script);
    expect(failed.steps[1]).toMatchObject({ result: 'failed', done: 2, total: 4 });

    endpoint.answer = () => 200;
    await desk.post(`script-runs/${failed.id}/retry`, {}).expect(202);
    await desk.drain();
    expect(new Set(endpoint.bodies.map(({ deliveryId }) => deliveryId)).size).toBe(4);
    expect(labels()).toEqual(['Catering', 'Cleaning', 'Parking', 'Parking', 'Phones']);
    expect(calls[0]!.context.records!.ids).toHaveLength(4);
  });

  it('passes over a record that has left the user’s scope during a wait', async () => {
    await desk.runNow(await finding(ending, call({ forEach: true, waitSeconds: 60 })));
    await desk.sql(`UPDATE contract SET team = 'blue' WHERE name = 'Catering'`);
    await desk.workAt('2027-03-22T08:35:00Z');
    expect(labels()).toEqual(['Cleaning']);
  });

  it('hands each record on once with onlyNew, until it has stopped matching', async () => {
    const script = await finding({ ...ending, onlyNew: true }, call({ forEach: true }));
    await desk.create('schedules', { script: script.id, cron: '0 9 * * *' });
    const on = async (day: number, change = 'name = name') => {
      await desk.sql(`UPDATE contract SET ${change}`);
      await desk.workAt(`2027-03-${day}T09:00:00Z`);
      return labels();
    };
    await desk.sql(`UPDATE contract SET ends = '2027-04-10' WHERE name = 'Cleaning'`);
    endpoint.answer = ({ records }) => (records.items[0]._label === 'Cleaning' ? 500 : 200);
    expect(await on(22)).toEqual(['Catering', 'Cleaning']);
    endpoint.answer = () => 200;
    expect(await on(23)).toEqual(['Cleaning', 'Parking']);
    expect(await on(24, `ends = '2028-01-01' WHERE name = 'Catering'`)).toEqual([]);
    expect(await on(25, `ends = '2027-04-01' WHERE name = 'Catering'`)).toEqual(['Catering']);
  });

  it('is not needed for one call for each record that fired a trigger', async () => {
    const script = await desk.script({ ...note('a'), then: [call({ forEach: true })] });
    await desk.create('triggers', { script: script.id, resource: 'contracts', event: 'changed' });
    await desk.sql(`UPDATE contract SET ends = NULL WHERE name LIKE 'C%'`);
    await desk.drain();
    expect(endpoint.bodies.map(({ event, changes }) => [event.ids.length, changes.length])).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });
});
