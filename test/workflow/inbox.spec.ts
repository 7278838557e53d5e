import { actorOf } from 'keelson/core';
import { Delegations, Workflows } from 'keelson/workflow';
import { Flows } from '../../libs/workflow/src/flows/flows.js';
import { waitingQuery } from '../../libs/workflow/src/inbox/waiting.js';
import { idOf, useClaimsApp, users } from './claims-app.js';
import { tripFlow } from './claims.js';

const app = useClaimsApp();

describe('the inbox', () => {
  it('lists what waits for me across workflows, longest waiting first', async () => {
    const waiting = [await app.askedTrip(), await app.submittedClaim(), await app.askedTrip()];
    await app.askedTrip({}, 'bob');
    await app.draftTrip();
    await app.submittedClaim('max');
    expect(await app.inbox('max')).toEqual(waiting);
    expect((await app.as('max').get('/_keelson/inbox/count')).body).toEqual({ count: 3 });
    expect(await app.inbox('ann')).toEqual([]);
  });

  it('leaves out what I may decide but waits for someone else, until my step comes', async () => {
    const trip = await app.askedTrip({ cost: 2000 });
    expect(await app.offered('olga', trip)).toEqual(['approve', 'refuse']);
    expect(await app.inbox('olga')).toEqual([]);
    await app.take('max', trip, 'approve').expect(200);
    expect([await app.inbox('max'), await app.inbox('olga')]).toEqual([[], [trip]]);
  });

  it('shows both answers, the submitter, the resource’s facts and only masks', async () => {
    await app.take('ann', await app.draftTrip({ cost: 2000 }), 'ask', { comment: 'A fair' });
    await app.submittedClaim();
    const { body, text } = await app.as('max').get('/_keelson/inbox');
    expect(body.items).toMatchObject([
      {
        title: 'Izmir',
        version: 2,
        step: 'Manager',
        submitted: { by: 'Ann Acar', comment: 'A fair' },
        facts: [{ label: 'Cost', value: 2000, warning: true }],
        transitions: [{ role: 'approval' }, { name: 'refuse', role: 'refusal', comment: 'required' }],
      },
      { record: { amount: { amount: '12.50' } }, transitions: [{ name: 'approve' }, { name: 'reject' }] },
    ]);
    expect(text).not.toContain('DE89');
  });

  it('logs the sensitive records that it shows', async () => {
    const claim = await app.submittedClaim();
    await app.inbox('max');
    const { body } = await app.as('otto').get('/_keelson/audit').query({ 'filter[user]': 'max', limit: 1 });
    expect(body.items[0]).toMatchObject({ kind: 'read', reads: [{ model: 'Claim', id: idOf(claim) }] });
  });

  it('only names a record whose resource asks for a reason, and counts its creator as its submitter', async () => {
    await app.sql(`INSERT INTO memo (title, body) VALUES ('First', 'Confidential')`);
    const { body, text } = await app.as('otto').get('/_keelson/inbox');
    expect(body.items).toMatchObject([{ title: 'First' }]);
    expect(text).not.toContain('Confidential');

    const olga = app.as('olga');
    await olga.post('/_keelson/reason').send({ screen: 'memos', reason: 'Quarterly review' });
    const memo = (await olga.post('/api/memos').send({ title: 'Second' }).expect(201)).body;
    expect((await olga.post(`/api/memos/${memo.id}/transitions/sign`).expect(403)).body.code).toBe(
      'own_record',
    );
    const decisions = [{ resource: 'memos', id: memo.id, transition: 'sign' }];
    const { outcomes } = (await app.as('otto').post('/_keelson/inbox/decisions').send({ decisions })).body;
    expect(outcomes[0].problem.code).toBe('reason_required');
  });

  it('pages without a gap while records are decided, and refuses a made-up cursor', async () => {
    const waiting = [await app.askedTrip(), await app.submittedClaim(), await app.askedTrip()];
    const first = (await app.as('max').get('/_keelson/inbox?limit=2')).body;
    await app.take('max', waiting[0]!, 'approve').expect(200);
    const second = (await app.as('max').get('/_keelson/inbox').query({ limit: 2, cursor: first.nextCursor }))
      .body;
    expect(second).toMatchObject({ items: [{ id: Number(idOf(waiting[2]!)) }], nextCursor: null });
    await app.as('max').get('/_keelson/inbox?cursor=nonsense').expect(422);
  });

  it('takes many decisions with an outcome for each, keeping those that succeed', async () => {
    const paths = [
      await app.askedTrip(),
      await app.askedTrip({ place: 'Full' }),
      await app.askedTrip({ cost: 2000 }),
      await app.askedTrip({}, 'bob'),
      await app.submittedClaim(),
      'nothing/1',
    ];
    await app.take('mia', paths[4]!, 'approve').expect(200);
    const decisions = paths.map((path) => ({
      resource: path.split('/')[0],
      id: idOf(path),
      transition: 'approve',
      version: 2,
    }));
    const { body } = await app.as('max').post('/_keelson/inbox/decisions').send({ decisions }).expect(200);
    expect(body.outcomes).toMatchObject([
      { ok: true, state: 'booked', complete: true },
      { ok: false, problem: { code: 'sold_out' } },
      { ok: true, state: 'asked', complete: false },
      { ok: false, problem: { status: 404 } },
      { ok: false, problem: { status: 409, movedBy: 'mia' } },
      { ok: false, problem: { status: 404 } },
    ]);
    expect(await app.inbox('max')).toEqual([paths[1]]);
    expect((await app.trail(paths[1]!)).at(-1)).toMatchObject({ ok: false, user: 'max', action: 'approve' });
  });
});

describe('a delegation', () => {
  const march = { startDate: '2027-03-08', endDate: '2027-03-12' };
  const delegate = (from: string, to: string, more: object = {}) =>
    app
      .as(from)
      .post('/_keelson/delegations')
      .send({ delegate: to, ...march, ...more });
  beforeEach(() => app.clock.set('2027-03-10T09:00:00Z'));

  it('lets someone without the permission see and decide, and records both people', async () => {
    const trip = await app.askedTrip();
    await app.as('dan').get(`/api/${trip}`).expect(404);
    await delegate('max', 'dan').expect(201);
    const { body } = await app.as('dan').get('/_keelson/inbox');
    expect(body.items).toMatchObject([
      { record: { place: 'Izmir' }, transitions: [{ onBehalfOf: 'Max Meier' }, {}] },
    ]);
    await app.as('dan').get(`/api/${trip}`).expect(200);

    expect((await app.take('dan', trip, 'approve').expect(200)).body).toMatchObject({
      place: 'Izmir',
      state: 'booked',
    });
    expect((await app.trail(trip)).at(-1)).toMatchObject({ user: 'dan', transition: { onBehalfOf: 'max' } });
    expect((await app.as('ann').get(`/api/${trip}/transitions`)).body.history[0]).toMatchObject({
      by: 'Dan Demir',
      onBehalfOf: 'Max Meier',
    });
  });

  it('lends only what waits, to read only, with no hidden field and no comment that could give one away', async () => {
    const [asked, draft] = [await app.draftTrip({ purpose: 'Clinic' }), await app.draftTrip()];
    await app.take('ann', asked, 'ask', { comment: 'For the clinic' }).expect(200);
    await delegate('max', 'dan').expect(201);
    const dan = app.as('dan');
    expect((await dan.get(`/api/${asked}`)).body).toMatchObject({ purpose: null, _can: { update: false } });
    await dan.patch(`/api/${asked}`).send({ version: 2, cost: 1 }).expect(404);
    expect((await dan.get('/_keelson/inbox').expect(200)).text).not.toMatch(/clinic/i);
    await dan.get(`/api/${draft}`).expect(404);
    expect((await dan.get('/api/trips')).body.items).toEqual([]);
  });

  it('covers the plain refusal that shares an approval’s permission', async () => {
    await delegate('max', 'dan').expect(201);
    await app.take('dan', await app.submittedClaim('max'), 'reject', { comment: 'No' }).expect(403);
    await app.take('dan', await app.submittedClaim(), 'reject', { comment: 'No' }).expect(200);
  });

  it.each([
    ['2027-03-07T20:59:00Z', 0],
    ['2027-03-07T21:00:00Z', 1],
    ['2027-03-12T20:59:00Z', 1],
    ['2027-03-12T21:00:00Z', 0],
  ])('follows the days in the absent person’s time zone: at %s the inbox has %d', async (instant, count) => {
    await app.askedTrip();
    await delegate('max', 'dan').expect(201);
    app.clock.set(instant);
    expect(await app.inbox('dan')).toHaveLength(count);
  });

  it('lists and counts a record once, though it waits for both people', async () => {
    const claim = await app.submittedClaim();
    await delegate('max', 'mia').expect(201);
    expect(await app.inbox('mia')).toEqual([claim]);
    expect((await app.as('mia').get('/_keelson/inbox/count')).body).toEqual({ count: 1 });
  });

  it('cannot be passed on', async () => {
    const trip = await app.askedTrip();
    await delegate('max', 'mia').expect(201);
    await delegate('mia', 'dan').expect(201);
    expect([await app.inbox('mia'), await app.inbox('dan')]).toEqual([[trip], []]);
    await app.take('dan', trip, 'approve').expect(404);
  });

  it('is no way to decide one’s own, or two steps', async () => {
    await delegate('max', 'ann').expect(201);
    await app.take('ann', await app.askedTrip(), 'approve').expect(403);
    await delegate('olga', 'max').expect(201);
    const trip = await app.askedTrip({ cost: 2000 });
    await app.take('max', trip, 'approve').expect(200);
    expect((await app.take('max', trip, 'approve').expect(403)).body.code).toBe('same_approver');
  });

  it('goes only to someone whom the app’s rule allows, whoever sets it up', async () => {
    app.barred.add('max>dan');
    const offered = async (name: string) =>
      (await app.as(name).get('/_keelson/delegations/people?q=dan')).body.items;
    for (const attempt of [() => delegate('max', 'dan'), () => delegate('olga', 'dan', { user: 'max' })])
      expect((await attempt().expect(422)).body.errors).toMatchObject([
        { field: 'delegate', code: 'delegate_not_allowed' },
      ]);
    expect([await offered('max'), await offered('mia')]).toEqual([[], [{ id: 'dan', label: 'Dan Demir' }]]);
    await delegate('mia', 'dan').expect(201);
  });

  it('stops when the rule no longer allows the delegate, and can still be ended', async () => {
    const trip = await app.askedTrip();
    await delegate('max', 'dan').expect(201);
    app.barred.add('max>dan');
    expect(await app.inbox('dan')).toEqual([]);
    await app.as('dan').get(`/api/${trip}`).expect(404);
    await app.take('dan', trip, 'approve').expect(403);
    const { items } = (await app.as('max').get('/_keelson/delegations')).body;
    expect(items).toMatchObject([{ active: false }]);
    await app.as('max').delete(`/_keelson/delegations/${items[0].id}`).expect(204);
  });

  it('adds the delegate to a record’s approvers', async () => {
    await delegate('max', 'dan').expect(201);
    await delegate('max', 'ann').expect(201);
    const approvers = await app.nest.get(Workflows).approvers(tripFlow, idOf(await app.askedTrip()));
    expect(approvers.map(({ name }) => name)).toEqual(['max', 'dan']);
  });

  it('ends when it is removed, when the person is disabled, and when they leave', async () => {
    await app.askedTrip();
    const { id } = (await delegate('max', 'dan')).body;
    await app.as('bob').delete(`/_keelson/delegations/${id}`).expect(404);
    await app.as('max').delete('/_keelson/delegations/nonsense').expect(404);
    await app.as('max').delete(`/_keelson/delegations/${id}`).expect(204);
    expect(await app.inbox('dan')).toEqual([]);
    const trail = await app
      .as('otto')
      .get('/_keelson/audit')
      .query({ 'filter[record]': id, 'filter[model]': 'Delegation' });
    expect(trail.body.items).toMatchObject([{ kind: 'delete' }, { kind: 'create', user: 'max' }]);

    await delegate('max', 'dan').expect(201);
    app.disabled.add('max');
    expect(await app.inbox('dan')).toEqual([]);
    app.disabled.clear();
    await app.actingAs('otto', () => app.nest.get(Delegations).endFor('dan'));
    expect((await app.as('max').get('/_keelson/delegations')).body.items).toEqual([]);
  });

  it('is set up for others only with the permission, and never to oneself', async () => {
    await delegate('ann', 'dan').expect(403);
    await delegate('mia', 'dan', { user: 'max' }).expect(403);
    await delegate('olga', 'olga', { user: 'max' }).expect(422);
    await delegate('olga', 'dan', { user: 'max' }).expect(201);
    const seen = async (name: string) => (await app.as(name).get('/_keelson/delegations')).body.items.length;
    expect(await Promise.all(['max', 'dan', 'otto', 'mia'].map(seen))).toEqual([1, 1, 1, 0]);
  });

  it.each([
    [{ delegate: 'max' }, 'own_delegate'],
    [{ delegate: 'nobody' }, 'no_such_user'],
    [{ endDate: '2027-02-30' }, 'not_date'],
    [{ endDate: '2027-03-07' }, 'delegation_reversed'],
    [{ endDate: '2027-03-09' }, 'delegation_past'],
    [{ delegate: 'bob', startDate: '2027-03-12' }, 'delegation_repeated'],
  ])('refuses %j', async (values, code) => {
    await delegate('max', 'bob').expect(201);
    expect((await delegate('max', 'dan', values).expect(422)).body.errors).toMatchObject([{ code }]);
  });
});

it('finds a manager’s inbox among 100,000 people by reading fewer than 200 rows at any step', async () => {
  const series = 'FROM generate_series(1, 100000) n';
  await app.sql(
    `INSERT INTO person SELECT 'p' || n, CASE WHEN n <= 25 THEN 'max' ELSE 'm' || n / 10 END ${series}`,
  );
  await app.sql(`SET LOCAL keelson.allow_any_state = on;
    INSERT INTO trip (version, place, traveller, cost, state)
    SELECT 1, 'Bonn', 'p' || n, 5, 'asked' ${series} WHERE n % 5 = 0`);
  // Of every row, since the plan must not depend on a random sample.
  await app.sql('SET LOCAL default_statistics_target = 400; ANALYZE person, trip');

  const trips = app.nest.get(Flows).all.filter(({ resource }) => resource.name === 'trips');
  const max = actorOf(
    users.find(({ name }) => name === 'max')!,
    'browser',
  );
  const { text, values } = waitingQuery(trips, [{ actor: max }])!.compile();
  const [row] = await app.sql(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
  const { Plan: plan } = row['QUERY PLAN'][0];
  const rowsRead = (node: any): number[] => [
    (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops'],
    ...(node.Plans ?? []).flatMap(rowsRead),
  ];
  expect(plan['Actual Rows']).toBe(5);
  expect(Math.max(...rowsRead(plan))).toBeLessThan(200);
});

it('keeps the only person who can give a later step from giving an earlier one', async () => {
  // Olga cannot approve her own trip, which leaves Otto for the office's step.
  const trip = await app.askedTrip({ cost: 2000 }, 'olga');
  expect(await app.offered('otto', trip)).toEqual(['refuse']);
  expect((await app.take('otto', trip, 'approve').expect(403)).body.code).toBe('needed_later');
  await app.take('max', trip, 'approve').expect(200);
  expect(await app.inbox('otto')).toEqual([trip]);
  await app.take('otto', await app.askedTrip({ cost: 2000 }), 'approve').expect(200);
});
