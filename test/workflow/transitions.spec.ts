import { Eraser, Extensions } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { DataSource } from 'typeorm';
import { idOf, useClaimsApp } from './claims-app.js';
import { Trip, tripFlow } from './claims.js';

const app = useClaimsApp();
const read = async (path: string) => (await app.as('otto').get(`/api/${path}`).expect(200)).body;

describe('a transition', () => {
  it('answers the record, and is audited with its name, states and comment', async () => {
    const claim = await app.submittedClaim();
    const { body } = await app.take('max', claim, 'approve', { comment: ' Fine ', version: 2 }).expect(200);
    expect(body).toMatchObject({ state: 'approved', version: 3, iban: expect.stringMatching(/^\W+3000$/) });
    expect((await app.trail(claim)).at(-1)).toMatchObject({
      kind: 'transition',
      user: 'max',
      transition: { name: 'approve', from: 'submitted', to: 'approved', comment: 'Fine' },
      changes: [{ field: 'state', old: 'submitted', new: 'approved' }],
    });
  });

  it.each([
    ['an unknown name', 'max', 'bless', {}, 404, 'no_such_transition'],
    ['a missing permission', 'bob', 'approve', {}, 403, 'forbidden'],
    ['a comment of 1,001 characters', 'max', 'approve', { comment: 'x'.repeat(1001) }, 422, 'invalid'],
    ['a comment that cannot be stored', 'max', 'approve', { comment: 'a\0b' }, 422, 'invalid'],
    ['a blank comment where one is required', 'max', 'reject', { comment: '  ' }, 422, 'invalid'],
    ['a version that is no number', 'max', 'approve', { version: '2' }, 422, 'invalid'],
    ['input that it does not take', 'max', 'approve', { input: { state: 'draft' } }, 422, 'invalid'],
  ])('refuses %s, and changes nothing', async (_, user, name, sent, status, code) => {
    const claim = await app.submittedClaim();
    expect((await app.take(user, claim, name, sent).expect(status)).body.code).toBe(code);
    expect(await read(claim)).toMatchObject({ state: 'submitted', version: 2 });
  });

  it('counts a comment in characters, not code units', async () => {
    await app.take('max', await app.submittedClaim(), 'reject', { comment: '🙂'.repeat(1000) }).expect(200);
  });

  it('logs a refusal against the record, under the name of the transition', async () => {
    const claim = await app.submittedClaim();
    await app.take('bob', claim, 'approve').expect(403);
    expect((await app.trail(claim)).at(-1)).toMatchObject({ ok: false, user: 'bob', action: 'approve' });
  });

  it('is the same 404 for a record out of scope, a missing one and a malformed id', async () => {
    for (const path of [await app.askedTrip(), 'trips/999999', 'trips/x', 'trips/99999999999']) {
      expect((await app.take('mia', path, 'approve').expect(404)).body.code).toBe('not_found');
      await app.as('mia').get(`/api/${path}/transitions`).expect(404);
    }
  });

  it('lets exactly one of ten simultaneous decisions win, and tells the others who did', async () => {
    const claim = await app.submittedClaim();
    const people = ['max', 'mia', 'olga', 'otto', 'max'].flatMap((name) => [name, name]);
    const answers = await Promise.all(
      people.map((name, index) =>
        app.take(name, claim, index % 2 ? 'approve' : 'reject', { comment: 'Mine' }),
      ),
    );
    const winners = people.filter((_, index) => answers[index]!.ok);
    expect(winners).toHaveLength(1);
    const losers = answers.filter(({ ok }) => !ok).map(({ body }) => [body.status, body.code, body.movedBy]);
    expect(losers).toEqual(Array(9).fill([409, 'already_moved', winners[0]]));
    expect((await app.trail(claim)).filter(({ kind, ok }) => kind === 'transition' && ok)).toHaveLength(2);
  });

  it('says who moved the record, in the caller’s language', async () => {
    const claim = await app.submittedClaim();
    await app.take('max', claim, 'approve').expect(200);
    const { body } = await app
      .take('mia', claim, 'approve', { version: 2 })
      .set('Accept-Language', 'tr')
      .expect(409);
    expect(body.detail).toMatch(/^Max Meier bu kaydın/);
  });

  it('refuses a version that the record no longer has', async () => {
    const claim = await app.submittedClaim();
    await app.as('ann').patch(`/api/${claim}`).send({ version: 2, amount: '9000' }).expect(200);
    const { body } = await app.take('max', claim, 'approve', { version: 2 }).expect(409);
    expect(body).toMatchObject({ code: 'version_conflict', version: 3 });
  });

  it('is the only way to set the state', async () => {
    const trip = await app.draftTrip({ state: 'booked' });
    await app
      .as('ann')
      .patch(`/api/${trip}`)
      .send({ version: 1, state: 'booked', place: 'Bonn' })
      .expect(200);
    const repository = app.nest.get(DataSource).getRepository(Trip);
    await repository.save({ id: Number(idOf(trip)), state: 'booked', cost: 5 });
    expect(await read(trip)).toMatchObject({ state: 'draft', place: 'Bonn', cost: 5 });
  });

  it('starts from any of its states', async () => {
    const trip = await app.askedTrip();
    await app.take('max', trip, 'refuse', { comment: 'Later' }).expect(200);
    expect((await app.take('ann', trip, 'ask').expect(200)).body.state).toBe('asked');
  });
});

describe('guards, input and effects', () => {
  it('neither offers nor takes a transition whose condition fails', async () => {
    const trip = await app.draftTrip({ cost: 0 });
    expect(await app.offered('ann', trip)).toEqual([]);
    expect((await app.take('ann', trip, 'ask').expect(409)).body.code).toBe('not_now');
  });

  it('lets a guard refuse', async () => {
    const trip = await app.draftTrip({ place: 'Atlantis' });
    expect((await app.take('ann', trip, 'ask').expect(422)).body.code).toBe('no_such_place');
  });

  it('checks input, and writes what a guard makes of it in the transition’s own entry', async () => {
    const trip = await app.draftTrip();
    const { body } = await app.take('ann', trip, 'ask', { input: { returnOn: '2027-02-30' } }).expect(422);
    expect(body.errors).toMatchObject([{ field: 'returnOn', code: 'not_date' }]);
    await app.take('ann', trip, 'ask', { input: { returnOn: '2027-03-22' } }).expect(200);
    expect((await app.trail(trip)).at(-1).changes).toContainEqual({
      field: 'returnOn',
      old: null,
      new: '2027-03-22',
    });
  });

  it('shows and takes an input only from those with its permission', async () => {
    const trip = await app.draftTrip();
    const offer = async (name: string) =>
      (await app.as(name).get(`/api/${trip}/transitions`).set('Accept-Language', 'tr')).body.transitions;
    expect(await offer('ann')).toMatchObject([
      { label: 'Talep et', inputs: [{ name: 'returnOn', kind: 'date', required: false }] },
    ]);
    expect((await offer('olga'))[0].inputs).toHaveLength(2);
    await app.take('ann', trip, 'ask', { input: { waiver: 'Please' } }).expect(403);
    await app.take('olga', trip, 'ask', { input: { waiver: 'Agreed' } }).expect(200);
  });

  it('undoes the move and the effect’s writes when an effect fails', async () => {
    const trip = await app.askedTrip({ place: 'Full' });
    await app.take('max', trip, 'approve').expect(409);
    expect((await read(trip)).state).toBe('asked');
    expect(await app.sql('SELECT * FROM booking')).toEqual([]);
  });
});

describe('an approval', () => {
  it('is not for the submitter, nor for the person whom it is about', async () => {
    const claim = await app.submittedClaim('max');
    expect((await app.take('max', claim, 'approve').expect(403)).body.code).toBe('own_record');
    const trip = await app.askedTrip({ traveller: 'olga' }, 'otto');
    for (const name of ['olga', 'otto']) {
      expect(await app.offered(name, trip)).toEqual([]);
      await app.take(name, trip, 'approve').expect(403);
      await app.take(name, trip, 'refuse', { comment: 'No' }).expect(403);
    }
    await app.take('max', trip, 'approve').expect(200);
  });

  it('skips a step whose condition fails', async () => {
    expect((await app.take('max', await app.askedTrip({ cost: 1000 }), 'approve')).body.state).toBe('booked');
  });

  it('takes its steps in order, and audits each', async () => {
    const trip = await app.askedTrip({ cost: 1001 });
    expect((await app.take('max', trip, 'approve').expect(200)).body.state).toBe('asked');
    expect((await app.take('max', trip, 'approve').expect(409)).body.code).toBe('already_approved');
    expect((await app.as('ann').get(`/api/${trip}/transitions`)).body.steps).toEqual([
      { name: 'manager', label: 'Manager', status: 'approved', by: 'Max Meier' },
      { name: 'office', label: 'Office', status: 'current' },
    ]);
    expect((await app.take('olga', trip, 'approve').expect(200)).body.state).toBe('booked');
    expect((await app.trail(trip)).filter(({ ok }) => ok).slice(-2)).toMatchObject([
      { user: 'max', transition: { name: 'approve', from: 'asked', to: 'asked', pending: true } },
      { user: 'olga', transition: { name: 'approve', from: 'asked', to: 'booked' } },
    ]);
    expect(await app.sql('SELECT step, complete FROM booking ORDER BY step')).toEqual([
      { step: 'manager', complete: false },
      { step: 'office', complete: true },
    ]);
  });

  it('refuses a second step by the same person', async () => {
    const trip = await app.askedTrip({ cost: 2000 });
    await app.take('olga', trip, 'approve').expect(200);
    expect((await app.take('olga', trip, 'approve').expect(403)).body.code).toBe('same_approver');
    expect(await app.offered('olga', trip)).toEqual(['refuse']);
    await app.take('otto', trip, 'approve').expect(200);
  });

  it('lets one of two people who saw the same step give it', async () => {
    const trip = await app.askedTrip({ cost: 2000 });
    const answers = await Promise.all(
      ['olga', 'otto'].map((name) => app.take(name, trip, 'approve', { version: 2 })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect((await read(trip)).state).toBe('asked');
  });

  it('starts again when the record changes between steps, even by raw SQL', async () => {
    const trip = await app.askedTrip({ cost: 2000 });
    await app.take('max', trip, 'approve').expect(200);
    await app.sql('UPDATE trip SET cost = 9000');
    expect(await app.inbox('max')).toEqual([trip]);
    expect(await app.inbox('olga')).toEqual([]);
  });

  it('starts again after a refusal and a new request', async () => {
    const trip = await app.askedTrip({ cost: 2000 });
    await app.take('max', trip, 'approve').expect(200);
    await app.take('olga', trip, 'refuse', { comment: 'Too dear' }).expect(200);
    await app.take('ann', trip, 'ask').expect(200);
    expect(await app.inbox('max')).toEqual([trip]);
  });

  it('is undone by a change to a watched property, and by no other', async () => {
    const trip = await app.askedTrip();
    await app.take('max', trip, 'approve').expect(200);
    const save = async (values: object) =>
      (await app.as('ann').patch(`/api/${trip}`).send(values).expect(200)).body;
    expect(await save({ version: 3, place: 'Bonn' })).toMatchObject({ state: 'booked' });
    expect(await save({ version: 4, cost: 900 })).toMatchObject({ state: 'draft', cost: 900 });
  });
});

describe('someone who sees a record, but not all of its fields', () => {
  it('gets no history, and no word of who moved it', async () => {
    const trip = await app.askedTrip();
    await app.take('max', trip, 'approve', { comment: 'Good luck at the clinic' }).expect(200);
    const history = async (name: string) => (await app.as(name).get(`/api/${trip}/transitions`)).body.history;
    expect(await history('ann')).toMatchObject([
      { by: 'Max Meier', step: 'Manager' },
      { label: 'Ask for it' },
    ]);
    expect(await history('wes')).toEqual([]);
    expect((await app.take('wes', trip, 'ask').expect(403)).text).not.toMatch(/max|booked/i);
  });
});

describe('code', () => {
  const workflows = () => app.nest.get(Workflows);

  it('imposes a system transition, which has no route', async () => {
    const trip = await app.askedTrip();
    await app.take('otto', trip, 'lapse').expect(404);
    const lapse = () => app.actingAs('bob', () => workflows().impose(tripFlow, idOf(trip), 'lapse'));
    expect(await lapse()).toMatchObject({ state: 'lapsed' });
    await expect(lapse()).rejects.toMatchObject({ status: 409, code: 'already_moved' });
  });

  it('imposes a transition on many records, each with its own history, or on none', async () => {
    const trips = [await app.askedTrip(), await app.askedTrip(), await app.askedTrip()];
    const [first, second, third] = trips.map(idOf);
    const lapse = (...ids) => app.actingAs('bob', () => workflows().imposeAll(tripFlow, ids, 'lapse'));
    await lapse(first, second, first);
    await expect(lapse(third, second)).rejects.toMatchObject({ status: 409, code: 'already_moved' });
    const moves = await app.sql(
      `SELECT record, user_name FROM keelson_workflow_moves WHERE transition = 'lapse' AND record = ANY($1)`,
      [trips.map(idOf)],
    );
    expect(moves.map(({ record }) => record).sort()).toEqual([first, second].map(String).sort());
    await lapse(third);
  });

  it('takes a transition with the actor’s own rights only', async () => {
    const id = idOf(await app.askedTrip());
    const approve = (name: string) => app.actingAs(name, () => workflows().take(tripFlow, id, 'approve'));
    await expect(approve('ann')).rejects.toMatchObject({ status: 403 });
    expect(await approve('max')).toMatchObject({ state: 'booked' });
  });

  it('lists who must approve now, and since when the record waits', async () => {
    app.clock.set('2027-03-01T09:00:00Z');
    const trip = await app.askedTrip({ cost: 2000 });
    const approvers = async () => (await workflows().approvers(tripFlow, idOf(trip))).map(({ name }) => name);
    expect(await approvers()).toEqual(['max']);
    await app.take('olga', trip, 'approve').expect(200);
    expect(await approvers()).toEqual(['otto']);
    const [waiting] = await workflows().waitingSince(tripFlow);
    expect([waiting?.id, waiting?.since?.toISOString()]).toEqual([
      Number(idOf(trip)),
      expect.stringMatching(/^2027-03-01/),
    ]);
    await app.take('otto', trip, 'approve').expect(200);
    expect(await approvers()).toEqual([]);
    expect(await workflows().waitingSince(tripFlow)).toEqual([]);
  });
});

it('erases comments on a person’s records or naming them, and their name, and nothing else', async () => {
  const [own, other, unrelated] = [
    await app.askedTrip(),
    await app.submittedClaim('bob'),
    await app.submittedClaim('bob'),
  ];
  await app.take('max', own, 'approve', { comment: 'Enjoy' });
  await app.take('max', other, 'approve', { comment: 'With ANN ACAR' });
  await app.take('max', unrelated, 'approve', { comment: 'Kept' });
  const eraser = app.nest
    .get(Extensions)
    .all(Eraser)
    .find(({ name }) => name === 'comments')!;
  const subject = {
    model: 'Person',
    id: 'ann',
    records: new Map([['Trip', [idOf(own)]]]),
    identifiers: ['Ann Acar'],
  };

  expect(
    await app.actingAs('otto', async () => [await eraser.count(subject), await eraser.erase(subject)]),
  ).toEqual([3, 3]);
  const left = JSON.stringify(await app.sql('SELECT * FROM keelson_workflow_moves'));
  expect(left).not.toMatch(/acar|Enjoy/i);
  expect(left).toMatch(/Kept/);
});
