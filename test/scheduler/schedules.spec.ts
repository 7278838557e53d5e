import { Records, Resources } from 'keelson/core';
import { actAs, auditEntries, auditEntriesDuring } from 'keelson/testing';
import { calls, Ticket, useDesk } from './desk.js';

const desk = useDesk();
const nineOn = (day: number) => `2027-03-${day}T09:00:00Z`;

describe('a schedule', () => {
  it('is UTC unless it names a zone, and is stored tidily', async () => {
    expect(await desk.schedule({ cron: ' 0  9 * *   * ' })).toMatchObject({
      cron: '0 9 * * *',
      timeZone: 'UTC',
      enabled: true,
      nextRunAt: '2027-03-22T09:00:00.000Z',
      runAs: 'ada',
      updatedBy: 'ada',
    });
    expect((await desk.schedule({ timeZone: 'Europe/Istanbul' })).nextRunAt).toBe('2027-03-23T06:00:00.000Z');
    expect((await desk.schedule({ enabled: false })).nextRunAt).toBeNull();
  });

  it.each([
    [{ cron: '0 0 30 2 *' }, 'cron', 'cron_never_fires'],
    [{ cron: '* * * * * *' }, 'cron', 'cron_invalid'],
    [{ cron: '61 * * * *', enabled: false }, 'cron', 'cron_invalid'],
    [{ timeZone: 'Mars/Olympus' }, 'timeZone', 'not_time_zone'],
    [{ script: crypto.randomUUID() }, 'script', 'missing_record'],
  ])('is refused with %j', async (body, field, code) => {
    const valid = { name: 'Daily', script: (await desk.script()).id, cron: '0 9 * * *' };
    const answer = await desk.post('schedules', { ...valid, ...body }).expect(422);
    expect(answer.body.errors).toMatchObject([{ field, code }]);
  });

  it.each([
    ['61 * * * *', 'en', '“61” is not a valid minute. Use 0 to 59.'],
    ['0 9 * 13 *', 'en', '“13” is not a valid month. Use 1 to 12.'],
    ['0 25 * * *', 'tr', '“25” geçerli bir saat değil. 0 ile 23 arasını kullanın.'],
    ['0 9 *', 'en', expect.stringContaining('Enter five cron fields')],
  ])('names what is wrong with "%s" in %s', async (cron, language, message) => {
    const answer = await desk
      .as()
      .get('/_keelson/scheduler/preview')
      .query({ cron })
      .set('Accept-Language', language);
    expect(answer.body.errors).toEqual([{ field: 'cron', code: 'cron_invalid', message }]);
  });

  it('can change all but its script, and goes on running as its creator', async () => {
    const schedule = await desk.schedule();
    const refused = await desk.patch(schedule, { script: (await desk.script()).id });
    const { body } = await desk.patch(schedule, { name: 'Later', cron: '0 10 * * *', runAs: 'ben' }, 'ben');
    await desk.workAt('2027-03-22T10:00:00Z');

    expect(refused.body.errors).toMatchObject([{ field: 'script', code: 'immutable' }]);
    expect(body).toMatchObject({ name: 'Later', updatedBy: 'ben', runAs: 'ada' });
    expect(calls).toMatchObject([{ user: 'ada' }]);
  });

  it.each(['noTask', 'noScheduling'])('cannot be made or changed by the user %s', async (user) => {
    const schedule = await desk.schedule();
    await desk
      .post('schedules', { name: 'x', script: schedule.script.id, cron: '* * * * *' }, user)
      .expect(403);
    expect((await desk.patch(schedule, { cron: '* * * * *' }, user)).status).toBe(403);
  });

  it('keeps its script from being deleted, even while it is off', async () => {
    const schedule = await desk.schedule({ name: 'Mornings', enabled: false });
    const script = `/_keelson/scripts/${schedule.script.id}`;
    expect((await desk.as().delete(script).expect(409)).body.detail).toContain('Mornings');
    await desk.as().delete(schedule.path).expect(204);
    await desk.as().delete(script).expect(204);
  });

  it('fires once when due, and the run is in its log and in the script’s', async () => {
    const schedule = await desk.schedule();
    for (const time of ['2027-03-22T08:59:00Z', nineOn(22), '2027-03-22T09:00:30Z']) await desk.workAt(time);

    const runs = await desk.runs(schedule);
    expect(runs).toMatchObject([
      { result: 'succeeded', source: 'schedule', dueAt: '2027-03-22T09:00:00.000Z' },
    ]);
    expect(await desk.runs({ path: `/_keelson/scripts/${schedule.script.id}` })).toEqual(runs);
  });

  it('fires without an audit entry of its own, and without making an open form stale', async () => {
    const schedule = await desk.schedule();
    const entries = await auditEntriesDuring(desk.app.nest, () => desk.workAt(nineOn(22)));
    expect(entries.map(({ model }) => model)).toEqual(['Ticket']);
    await desk.as().patch(schedule.path).send({ name: 'Renamed', version: schedule.version }).expect(200);
  });

  it.each([
    ['skip', '2027-03-27T12:00:00Z', ['2027-03-28T01:30', '2027-03-29T00:30']],
    ['repeat', '2027-10-30T12:00:00Z', ['2027-10-31T00:30', '2027-11-01T01:30']],
  ])('runs daily at 02:30 once on the day that clocks %s that hour', async (_, start, expected) => {
    desk.app.clock.set(start);
    await desk.schedule({ cron: '30 2 * * *', timeZone: 'Europe/Berlin' });
    const fired: string[] = [];
    for (let hours = 11.5; hours < 39; hours++) {
      const time = new Date(Date.parse(start) + hours * 3_600_000).toISOString();
      await desk.workAt(time);
      if (calls.splice(0).length > 0) fired.push(time.slice(0, 16));
    }
    expect(fired).toEqual(expected);
  });

  it('goes on after a failed run', async () => {
    const schedule = await desk.schedule({}, { params: { fail: 'masked' } });
    await desk.workAt(nineOn(22));
    await desk.workAt(nineOn(23));
    expect(await desk.runs(schedule)).toMatchObject([{ result: 'failed' }, { result: 'failed' }]);
    expect(await desk.read(schedule)).toMatchObject({ enabled: true, lastResult: 'failed' });
  });

  it('makes up no missed times, or one run for all of them if it asks', async () => {
    const [plain, catching] = [await desk.schedule(), await desk.schedule({ catchUp: true })];
    await desk.workAt('2027-03-25T12:00:00Z');
    await desk.workAt('2027-03-25T12:01:00Z');

    expect(await desk.runs(plain)).toMatchObject([{ result: 'skipped', reason: 'missed' }]);
    expect(await desk.runs(catching)).toMatchObject([{ result: 'succeeded' }]);
    expect((await desk.read(plain)).nextRunAt).toBe('2027-03-26T09:00:00.000Z');
  });

  it('skips a time while its last run has not finished', async () => {
    const schedule = await desk.schedule({ cron: '* * * * *' });
    await desk.tickAt('2027-03-22T08:31:00Z');
    await desk.workAt('2027-03-22T08:32:00Z');
    expect(await desk.runs(schedule)).toMatchObject([{ result: 'succeeded' }, { reason: 'still_running' }]);
  });

  it('drops a queued run when it is switched off', async () => {
    const schedule = await desk.schedule();
    await desk.tickAt(nineOn(22));
    await desk.patch(schedule, { enabled: false });
    await desk.workAt(nineOn(23));
    expect(await desk.runs(schedule)).toMatchObject([{ result: 'skipped', reason: 'switched_off' }]);
  });

  it.each([
    ['permission_gone', () => desk.users.get('ada')!.permissions.delete('ticket.automate')],
    ['permission_gone', () => desk.users.get('ada')!.permissions.delete('schedule.manage')],
    ['user_gone', () => desk.users.delete('ada')],
  ])('is switched off without running (%s), until a person switches it on', async (reason, revoke) => {
    const schedule = await desk.schedule();
    const ada = structuredClone(desk.users.get('ada')!);
    revoke();
    await desk.workAt(nineOn(22));
    desk.users.set('ada', ada);
    await desk.workAt(nineOn(23));

    expect(calls).toEqual([]);
    expect(await desk.read(schedule)).toMatchObject({ enabled: false, offReason: reason, nextRunAt: null });
    expect(await desk.runs(schedule)).toMatchObject([
      { result: 'skipped', reason, error: expect.any(String) },
    ]);
    expect((await auditEntries(desk.app.nest, { record: schedule.id })).at(-1)!.changes).toContainEqual({
      field: 'enabled',
      old: 'true',
      new: 'false',
    });

    expect((await desk.patch(schedule, { enabled: true }, 'ben')).body.offReason).toBeNull();
    await desk.workAt(nineOn(24));
    expect(calls).toMatchObject([{ user: 'ada' }]);
  });

  it('is previewed in words and times', async () => {
    const preview = (cron) =>
      desk.as().get('/_keelson/scheduler/preview').query({ cron, timeZone: 'Europe/Berlin' });
    const { body } = await preview('0  9 * * 1-5').expect(200);
    expect(body).toMatchObject({ cron: '0 9 * * 1-5', words: 'At 09:00, Monday through Friday' });
    expect(body.times.slice(-2)).toEqual(['2027-03-26T08:00:00.000Z', '2027-03-29T07:00:00.000Z']);
    expect((await preview('0 9 * * 1').set('Accept-Language', 'tr')).body.words).toContain('Pazartesi');
    await preview('0 0 30 2 *').expect(422);
  });
});

describe('the limits', () => {
  it('refuse a schedule over the cap, even in a race, until one is deleted', async () => {
    desk.limits = { schedules: 2 };
    const body = { name: 'Daily', script: (await desk.script()).id, cron: '0 9 * * *', enabled: false };
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => desk.post('schedules', body)));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 409, 409, 409]);

    await desk
      .as()
      .delete(`/_keelson/schedules/${answers.find(({ ok }) => ok)!.body.id}`)
      .expect(204);
    await desk.post('schedules', body).expect(201);
  });

  it('count manual and scheduled runs together, and switch a due schedule off for good', async () => {
    desk.limits = { monthlyRuns: 2 };
    const schedule = await desk.schedule();
    const script = { path: `/_keelson/scripts/${schedule.script.id}` };
    await desk.runNow(script);
    await desk.workAt(nineOn(22));
    await desk.workAt(nineOn(23));
    expect((await desk.as().post(`${script.path}/run`).expect(409)).body.code).toBe('run_limit');
    expect((await desk.read({ path: '/_keelson/scheduler' })).monthlyRuns).toEqual({ used: 2, limit: 2 });

    await desk.workAt('2027-04-01T09:00:00Z');
    expect(calls).toHaveLength(2);
    expect(await desk.read(schedule)).toMatchObject({ enabled: false, offReason: 'run_limit' });
    expect(await desk.runs(schedule)).toMatchObject([{ result: 'skipped', reason: 'run_limit' }]);
    expect((await desk.runNow(script)).result).toBe('succeeded');
  });

  it('allow no run at a cap of nought', async () => {
    desk.limits = { monthlyRuns: 0 };
    await desk
      .as()
      .post(`${(await desk.script()).path}/run`)
      .expect(409);
  });
});

describe('a trigger', () => {
  const trigger = async (body: object) =>
    desk.create('triggers', { script: (await desk.script()).id, resource: 'tickets', ...body });
  const ticket = async (body = {}) =>
    (
      await desk
        .as('ben')
        .post('/api/tickets')
        .send({ title: 'Printer', ...body })
        .expect(201)
    ).body;
  const events = async () => {
    await desk.drain();
    return calls.splice(0).map(({ context }) => context.event);
  };

  it('passes ids only, runs as its creator, and is not fired again by its own script', async () => {
    const made = await trigger({ event: 'created' });
    const { id } = await ticket();
    expect(await events()).toEqual([{ type: 'created', resource: 'tickets', ids: [id] }]);
    expect(await desk.runs(made)).toMatchObject([{ result: 'succeeded', source: 'trigger', runAs: 'ada' }]);
  });

  it('cannot form a loop with another', async () => {
    await trigger({ event: 'created' });
    await trigger({ event: 'created' });
    await ticket();
    expect(await events()).toHaveLength(4);
  });

  it('fires on the chosen event and transition only', async () => {
    await trigger({ event: 'transitioned', transition: 'close' });
    await trigger({ event: 'changed' });
    await trigger({ event: 'created', enabled: false });
    const [first, second] = [await ticket(), await ticket()];
    await desk.as().patch(`/api/tickets/${first.id}`).send({ title: 'Scanner', version: 1 }).expect(200);
    expect(await events()).toMatchObject([{ type: 'changed', ids: [first.id] }]);

    await desk.as().post(`/api/tickets/${first.id}/transitions/drop`).expect(200);
    await desk.as().post(`/api/tickets/${second.id}/transitions/close`).expect(200);
    expect(await events()).toMatchObject([{ type: 'transitioned', transition: 'close', ids: [second.id] }]);
  });

  it('does not fire for a change that is rolled back', async () => {
    const made = await trigger({ event: 'created' });
    const { nest } = desk.app;
    const undone = actAs(nest, 'ada', async () => {
      await nest.get(Records).create(nest.get(Resources).of(Ticket), { title: 'Printer' });
      throw new Error('Changed my mind');
    });
    await expect(undone).rejects.toThrow('Changed my mind');
    expect([await events(), await desk.runs(made)]).toEqual([[], []]);
  });

  it("says nothing of records outside its creator's scope", async () => {
    const made = await trigger({ event: 'created' });
    await ticket({ secret: true });
    expect([await events(), await desk.runs(made)]).toEqual([[], []]);
  });

  it('is switched off when its creator may no longer read the records', async () => {
    const made = await trigger({ event: 'created' });
    desk.users.get('ada')!.permissions.delete('ticket.read');
    await ticket();
    expect(await events()).toEqual([]);
    expect(await desk.read(made)).toMatchObject({ enabled: false, offReason: 'permission_gone' });
  });

  it.each([
    [{ resource: 'payslips', event: 'created' }, 'resource'],
    [{ event: 'viewed' }, 'event'],
    [{ event: 'created', fields: ['title'] }, 'fields'],
    [{ event: 'changed', fields: ['colour'] }, 'fields'],
    [{ event: 'changed', fields: 'title' }, 'fields'],
    [{ resource: 'notes', event: 'changed', fields: ['text'] }, 'fields'],
    [{ event: 'transitioned', transition: 'reopen' }, 'transition'],
    [{ event: 'created', transition: 'close' }, 'transition'],
  ])('is refused with %j', async (body, field) => {
    const valid = { name: 'x', script: (await desk.script()).id, resource: 'tickets' };
    const answer = await desk.post('triggers', { ...valid, ...body }).expect(422);
    expect(answer.body.errors).toMatchObject([{ field }]);
  });
});
