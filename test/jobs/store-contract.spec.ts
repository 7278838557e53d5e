import { UnitOfWork } from 'keelson/core';
import { JobStore } from 'keelson/jobs';
import { MemoryJobStore } from '../../libs/jobs/src/store/memory/memory-job-store.js';
import { QueueApp } from './support/queue-app.js';

const T0 = new Date('2027-03-22T09:00:00Z');
const at = (seconds) => new Date(T0.getTime() + seconds * 1000);

const kinds = [...(process.env.TEST_DATABASE_URL ? ['postgres'] : []), 'embedded', 'memory'];

describe.each(kinds)('the %s store', (kind) => {
  const app = new QueueApp();
  let store;
  beforeAll(() => app.start({ embedded: kind === 'embedded' }));
  afterAll(() => app.stop());
  beforeEach(async () => {
    await app.empty();
    const work = app.nest.get(UnitOfWork);
    const memory = new MemoryJobStore((change) => (work.active ? work.afterCommit(change) : change()));
    store = kind === 'memory' ? memory : app.nest.get(JobStore);
  });
  const unit = (work) => app.inUnit(work);

  const policy = (overrides = {}) => ({
    type: 'a',
    maxAttempts: 3,
    repeatable: true,
    exclusive: false,
    ...overrides,
  });
  const run = (overrides = {}) => ({
    payload: 'null',
    priority: 0,
    dueAt: T0,
    dedupeKey: null,
    ...overrides,
  });
  const add = (runs = [{}], of = {}) => store.add(policy(of), runs.map(run), T0);
  const addOne = async (overrides = {}, of = {}) => (await add([overrides], of))[0];
  const terms = ({ slots = 10, types = { a: slots }, leaseMs = 60_000 }: any = {}) => ({
    worker: 'w',
    slots,
    leaseMs,
    types: new Map(Object.entries(types)),
  });
  async function claim(options = {}, now = T0) {
    await store.expireLeases([], now);
    await store.releaseDue(now);
    return store.exchange([], terms(options), now);
  }
  const ids = (runs) => runs.map(({ id }) => id);
  const act = (name, runId) => store.act({ act: name, runId, by: 'ada', reason: 'because', at: T0 });
  const succeed = (lease, now = T0) => store.succeed({ ...lease, progress: null }, now);
  const fail = (lease, now = T0) => store.setBack(lease, { kind: 'failed', errorCode: 'broken' }, now);
  const rolledBack = (work) => app.rolledBack(work);

  describe('adding', () => {
    it('answers ids in order and keeps any JSON as it was', async () => {
      const payloads = [{ n: 1 }, null, 'çğ "\\ \u0000 \ud800', [[]], 4.5];
      const added = await add(payloads.map((payload) => ({ payload: JSON.stringify(payload) })));
      expect((await store.queued()).map(({ id, payload }) => [id, payload])).toEqual(
        added.map((id, n) => [id, payloads[n]]),
      );
      expect((await claim()).map(({ id, payload }) => [id, payload])).toEqual(
        added.map((id, n) => [id, payloads[n]]),
      );
    });

    it('commits and rolls back with the unit of work', async () => {
      await rolledBack(() => add([{ dedupeKey: 'k' }]));
      expect(await claim()).toEqual([]);
      const added = await unit(() => add([{ dedupeKey: 'k' }]));
      expect(ids(await claim())).toEqual(added);
    });

    it('answers the holder of a dedupe key, within a batch too, and only for the same type', async () => {
      const first = await addOne({ dedupeKey: 'k' });
      const added = await add([{}, { dedupeKey: 'k' }, { dedupeKey: 'j' }, {}, { dedupeKey: 'j' }]);
      expect([added[1], added[4]]).toEqual([first, added[2]]);
      expect(ids(await claim())).toEqual([first, added[0], added[2], added[3]]);
      expect(await addOne({ dedupeKey: 'k' }, { type: 'b' })).not.toBe(first);
    });

    it('dedupes within one unit of work', async () => {
      const [first, second] = await unit(async () => [
        await addOne({ dedupeKey: 'k' }),
        await addOne({ dedupeKey: 'k' }),
      ]);
      expect(second).toBe(first);
      expect(ids(await claim())).toEqual([first]);
    });

    it('holds a key until its run has finished', async () => {
      const first = await addOne({ dedupeKey: 'k' });
      const [lease] = await claim();
      expect(await addOne({ dedupeKey: 'k' })).toBe(first);
      await store.exchange([lease], terms(), T0);
      expect(await addOne({ dedupeKey: 'k' })).not.toBe(first);
    });

    it('makes one run of a key that is added many times at once', async () => {
      const added = await Promise.all(Array.from({ length: 8 }, () => addOne({ dedupeKey: 'k' })));
      expect(ids(await claim())).toEqual([...new Set(added)]);
    });
  });

  describe('claiming', () => {
    it('goes by priority and then oldest first, across types', async () => {
      const [plain, older] = await add([{}, { dueAt: at(-5) }]);
      const [urgent, low] = await add([{ priority: 9 }, { priority: -1 }], { type: 'b' });
      expect(ids(await claim({ slots: 3, types: { a: 3, b: 3 } }))).toEqual([urgent, older, plain]);
      expect(ids(await claim({ types: { a: 3, b: 3 } }))).toEqual([low]);
    });

    it('goes on from a bookmark, and still takes a higher priority first', async () => {
      const [first, second, low] = await add([{}, {}, { priority: -2147483648 }]);
      expect(ids(await claim({ slots: 1 }))).toEqual([first]);
      const urgent = await addOne({ priority: 2147483647 });
      const bookmarks = new Map([['a', first]]);
      expect(ids(await store.exchange([], { ...terms(), bookmarks }, T0))).toEqual([urgent, second, low]);
    });

    it('starts from the head when the bookmarked run is no longer running', async () => {
      const [first, second] = await add([{}, {}]);
      const [lease] = await claim({ slots: 1 });
      await store.setBack(lease, { kind: 'retry', errorCode: 'busy', dueAt: at(60) }, T0);
      const bookmarks = new Map([['a', first]]);
      expect(ids(await store.exchange([], { ...terms(), bookmarks }, T0))).toEqual([second]);
    });

    it('takes only known types, each up to its limit', async () => {
      for (const type of ['unknown', 'a', 'b']) await add([{}, {}], { type });
      expect((await claim({ types: { a: 1, b: 5 } })).map(({ type }) => type)).toEqual(['a', 'b', 'b']);
    });

    it('leaves a delayed run until it is due', async () => {
      const id = await addOne({ dueAt: at(60) });
      expect(await claim({}, at(59))).toEqual([]);
      expect(await claim({}, at(60))).toMatchObject([{ id, attempt: 1, maxAttempts: 3 }]);
    });

    it('never gives a run to two claims', async () => {
      const added = await add(Array(60).fill({}));
      const claims = await Promise.all(Array.from({ length: 8 }, () => store.exchange([], terms(), T0)));
      expect(ids(claims.flat()).sort()).toEqual(added.sort());
    });

    it('records successes and claims in one step', async () => {
      const [first, second] = await add([{}, {}]);
      const held = await claim({ slots: 1 });
      expect(ids(await store.exchange(held, terms(), at(2)))).toEqual([second]);
      expect(await store.find(first)).toMatchObject({
        state: 'succeeded',
        worker: 'w',
        startedAt: T0,
        endedAt: at(2),
      });
    });

    it('runs an exclusive type one at a time, and folds what comes meanwhile into one more', async () => {
      const trigger = () => addOne({ dedupeKey: 'trigger' }, { exclusive: true });
      await trigger();
      const held = await claim();
      const more = [await trigger(), await trigger()];
      expect([more[1], await claim()]).toEqual([more[0], []]);
      await fail(held[0]);
      await act('retry', held[0].id);
      const racing = await Promise.all([claim(), claim(), claim()]);
      expect(racing.flat()).toHaveLength(1);
    });
  });

  describe('leases', () => {
    it('counts an expired lease as an attempt, and fails the run after its last', async () => {
      const id = await addOne({}, { maxAttempts: 2 });
      await claim({ leaseMs: 0 });
      expect(await claim({ leaseMs: 0 })).toMatchObject([{ id, attempt: 2 }]);
      expect(await claim()).toEqual([]);
      expect(await store.find(id)).toMatchObject({ state: 'failed', errorCode: 'lease_expired' });
    });

    it('leaves a run that must not repeat for review', async () => {
      const id = await addOne({}, { repeatable: false });
      await claim({ leaseMs: 0 });
      expect(await claim()).toEqual([]);
      expect((await store.find(id)).state).toBe('needs_review');
    });

    it("does not expire a lease by the caller's clock, a spared one, or a renewed one", async () => {
      await addOne();
      const [lease] = await claim({ leaseMs: 0 });
      await store.expireLeases([lease.id], T0);
      expect(await store.renew([{ ...lease, progress: { done: 1, total: 2 } }], 60_000)).toEqual([]);
      await store.expireLeases([], new Date('2099-01-01'));
      expect(await store.find(lease.id)).toMatchObject({ state: 'running', progress: { done: 1, total: 2 } });
    });

    it('tells how long the first of the remaining leases lasts', async () => {
      await add([{}, {}, {}]);
      expect(await store.expireLeases([], T0)).toBeNull();
      for (const leaseMs of [9_000_000, 3_600_000, 0])
        await store.exchange([], terms({ slots: 1, leaseMs }), T0);
      expect(Math.round((await store.expireLeases([], T0)) / 600_000)).toBe(6);
    });

    it('keeps the payload of a run that failed for its retry', async () => {
      const id = await addOne({ payload: '{"n":1}' });
      await fail((await claim())[0]);
      await act('retry', id);
      expect(await claim()).toMatchObject([{ id, payload: { n: 1 }, attempt: 2, maxAttempts: 2 }]);
    });

    it('changes nothing for a worker that lost its lease', async () => {
      await addOne();
      const [{ id, token }] = await claim({ leaseMs: 0 });
      await claim();
      const stale = { id, token, progress: { done: 1, total: null } };
      const before = await store.find(id);
      await store.exchange([stale], terms(), at(1));
      expect([await succeed(stale), await fail(stale), await store.confirm(stale, 1)]).toEqual([
        false,
        false,
        false,
      ]);
      expect(await store.renew([stale], 1)).toEqual([{ id, token }]);
      expect(await store.find(id)).toEqual(before);
    });

    it("undoes a success with the handler's unit of work", async () => {
      await addOne();
      const [lease] = await claim();
      await rolledBack(() => succeed(lease));
      expect(await store.confirm({ ...lease, progress: null }, 60_000)).toBe(true);
      expect(await unit(() => succeed(lease))).toBe(true);
      expect((await store.find(lease.id)).state).toBe('succeeded');
    });

    it('waits out a retry, and does not count a hand-back as an attempt', async () => {
      await addOne();
      await store.setBack((await claim())[0], { kind: 'retry', errorCode: 'busy', dueAt: at(9) }, T0);
      expect(await claim({}, at(8))).toEqual([]);
      await store.setBack((await claim({}, at(9)))[0], { kind: 'handed_back' }, at(9));
      expect(await claim({}, at(9))).toMatchObject([{ attempt: 2 }]);
    });
  });

  describe("people's acts", () => {
    it('cancels a queued run and frees its key', async () => {
      const id = await addOne({ dedupeKey: 'k' });
      expect(await act('cancel', id)).toEqual({
        runId: id,
        type: 'a',
        act: 'cancel',
        by: 'ada',
        reason: 'because',
        at: T0,
      });
      expect([(await store.find(id)).state, await claim()]).toEqual(['cancelled', []]);
      expect(await addOne({ dedupeKey: 'k' })).not.toBe(id);
    });

    it.each(['failed', 'needs_review'])('gives a %s run exactly one more attempt', async (state) => {
      const id = await addOne();
      await store.setBack((await claim())[0], { kind: state, errorCode: 'x' }, T0);
      await act('retry', id);
      expect(await claim()).toMatchObject([{ id, attempt: 2, maxAttempts: 2 }]);
    });

    it('refuses every other state and unknown ids, and records nothing', async () => {
      const [running, succeeded, failed, queued] = await add([{}, {}, {}, {}]);
      const held = await claim({ slots: 3 });
      await succeed(held[1]);
      await fail(held[2]);
      for (const [name, refused] of [
        ['retry', queued],
        ['cancel', failed],
      ]) {
        for (const id of [running, succeeded, refused, '999999']) {
          expect([await act(name, id), await store.acts(id)]).toEqual([null, []]);
        }
      }
    });

    it('rewrites reasons, and keeps the acts', async () => {
      const [named, other] = await add([{}, {}]);
      await store.act({ act: 'cancel', runId: named, by: 'ada', reason: 'GRACE HOPPER left', at: T0 });
      await act('cancel', other);
      await store.rewriteReasons((reason) => reason.replace('GRACE HOPPER', 'Someone'));
      expect([await store.acts(named), await store.acts(other)]).toMatchObject([
        [{ reason: 'Someone left' }],
        [{ reason: 'because' }],
      ]);
    });

    it('rolls an act back with its unit, and keeps one after its run is deleted', async () => {
      const id = await addOne();
      await rolledBack(() => act('cancel', id));
      expect([(await store.find(id)).state, await store.acts(id)]).toEqual(['queued', []]);
      await act('cancel', id);
      await store.prune({ succeeded: T0, failed: T0 }, 10);
      expect([await store.find(id), await store.acts(id)]).toMatchObject([null, [{ act: 'cancel' }]]);
    });
  });

  describe('history', () => {
    it('lists newest first, by state and type, a page at a time', async () => {
      const added = (await add(Array(11).fill({}))).reverse();
      await add([{}], { type: 'b' });
      await claim({ slots: 1 });
      expect(ids(await store.list({ type: 'a', limit: 3 }))).toEqual(added.slice(0, 3));
      expect(ids(await store.list({ state: 'queued', before: added[2], limit: 50 }))).toEqual(
        added.slice(3, -1),
      );
    });

    it('deletes old runs behind those that a wrong clock dated in the future', async () => {
      const future = new Date('2999-01-01');
      await store.add(policy(), [run(), run()], future);
      const old = await addOne();
      for (const lease of await claim({}, future)) await succeed(lease, lease.id === old ? T0 : future);
      expect(await store.prune({ succeeded: at(1), failed: at(1) }, 2)).toBe(1);
    });

    it('deletes finished runs by their own cut-offs, keeps what is owed, and keeps the figures', async () => {
      const [, failed, review, running, queued] = await add(Array(5).fill({}));
      const held = await claim({ slots: 4 });
      await succeed(held[0], at(1));
      await fail(held[1], at(2));
      await store.setBack(held[2], { kind: 'needs_review', errorCode: 'x' }, at(3));

      expect(await store.prune({ succeeded: at(5), failed: at(1) }, 10)).toBe(1);
      expect(await store.find(failed)).not.toBeNull();
      expect(await store.prune({ succeeded: at(5), failed: at(5) }, 10)).toBe(1);
      expect(ids(await store.list({ limit: 9 }))).toEqual([queued, running, review]);
      const tallies = await store.tallies();
      expect(tallies.find(({ state }) => state === 'queued')).toMatchObject({ count: 1, earliestDueAt: T0 });
      expect(tallies.find(({ state }) => state === 'running')).toMatchObject({ attempts: 1, failures: 0 });
      expect(tallies.find(({ state }) => state === null)).toEqual({
        type: 'a',
        state: null,
        count: 2,
        attempts: 2,
        failures: 1,
        lastStartedAt: T0,
        lastEndedAt: at(2),
        lastErrorAt: at(2),
        lastErrorCode: 'broken',
        earliestDueAt: null,
      });
    });
  });

  describe('schedules and workers', () => {
    const hourly = { name: 'a', everyMs: 3_600_000, cron: null, timeZone: null, nextRunAt: at(10) };

    it('keeps the next time until the rule changes', async () => {
      await store.declareSchedule(hourly);
      await store.declareSchedule({ ...hourly, nextRunAt: at(99) });
      expect(await store.schedules()).toEqual([hourly]);
      await store.declareSchedule({ ...hourly, everyMs: 5000, nextRunAt: at(99) });
      expect(await store.schedules()).toMatchObject([{ everyMs: 5000, nextRunAt: at(99) }]);
    });

    it('lets one caller move a due schedule on, and nobody before it is due', async () => {
      await store.declareSchedule(hourly);
      expect(await store.advanceSchedule('a', at(20), at(9))).toBe(false);
      const moved = await Promise.all([1, 2, 3].map(() => store.advanceSchedule('a', at(20), at(10))));
      expect(moved.filter(Boolean)).toHaveLength(1);
    });

    it('lists a worker from its first heartbeat until it signs off', async () => {
      for (const busy of [0, 2]) await store.beat({ id: 'w', types: ['a'], slots: 4, busy });
      expect(await store.workers()).toMatchObject([
        { id: 'w', types: ['a'], slots: 4, busy: 2, silentMs: expect.any(Number) },
      ]);
      await store.signOff('w');
      expect(await store.workers()).toEqual([]);
    });
  });
});
