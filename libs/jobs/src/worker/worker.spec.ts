import { jest } from '@jest/globals';
import { jobType, policyOf } from '../job-type.js';
import { MemoryJobStore } from '../store/memory/memory-job-store.js';
import { PermanentFailure } from './failure.js';
import { Worker } from './worker.js';

const forever = () => new Promise<void>(() => {});
const after = (ms) => () => new Promise<void>((resolve) => setTimeout(resolve, ms));
const pass = (ms) => jest.advanceTimersByTimeAsync(ms);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

function setUp(options, handler, setup = {}) {
  const type = jobType('a', options);
  const other = jobType('b');
  const store = new MemoryJobStore((change) => change());
  const logger = { log: jest.fn(), warn: jest.fn(), error: jest.fn() };
  const attempts = [];
  const worker = new Worker({
    store,
    logger,
    types: [type, other],
    slots: 4,
    pollMs: 1000,
    leaseMs: 60_000,
    alone: false,
    now: () => new Date(),
    onFailure: () => {},
    async perform(attempt) {
      attempts.push(attempt);
      await handler(attempt);
    },
    ...setup,
  });
  worker.start();

  async function add(count = 1, of = type) {
    const run = { payload: 'null', priority: 0, dueAt: new Date(), dedupeKey: null };
    await store.add(policyOf(of), Array(count).fill(run), new Date());
    await pass(10);
  }
  /** Makes every call to the store fail until the returned function is called. */
  function disconnect() {
    const methods = ['exchange', 'expireLeases', 'releaseDue', 'renew', 'setBack', 'beat'] as const;
    const spies = methods.map((method) => jest.spyOn(store, method).mockRejectedValue(new Error('away')));
    return () => spies.forEach((spy) => spy.mockRestore());
  }
  return { store, worker, logger, attempts, other, add, disconnect, first: () => store.find('1') };
}

describe('claiming', () => {
  it('sets no negative timer, which Node would warn of, after a round that outlasts the poll', async () => {
    const { store } = setUp({}, forever);
    await pass(10);
    const exchange = store.exchange.bind(store);
    jest
      .spyOn(store, 'exchange')
      .mockImplementationOnce((...args) => after(3000)().then(() => exchange(...args)));
    const timers = jest.spyOn(globalThis, 'setTimeout');
    await pass(5000);
    const delays = timers.mock.calls.map(([, ms]) => ms);
    timers.mockRestore();
    expect(Math.min(...delays)).toBe(0);
  });

  it('wakes at once on an enqueue, and takes no more than its free slots', async () => {
    const { store, add, attempts } = setUp({}, after(5000));
    await pass(100);
    await add(6);
    expect(await store.list({ state: 'running', limit: 10 })).toHaveLength(4);
    await pass(5000);
    expect(attempts).toHaveLength(6);
  });

  it('holds a type to its own limit and gives the other slots away', async () => {
    const { add, attempts, other } = setUp({ concurrency: 2 }, forever);
    await add(5);
    await add(5, other);
    expect(attempts.map(({ type }) => type.name)).toEqual(['a', 'a', 'b', 'b']);
  });

  it('keeps to both limits while the store is slow, and uses every slot', async () => {
    const { store, add, attempts, other } = setUp(
      { concurrency: 5 },
      ({ run }) => after(Number(run.id) % 7)(),
      { slots: 24 },
    );
    const exchange = store.exchange.bind(store);
    const most = { all: 0, limited: 0 };
    jest.spyOn(store, 'exchange').mockImplementation(async (...args) => {
      await after(3)();
      const claimed = await exchange(...args);
      const running = await store.list({ state: 'running', limit: 99 });
      most.all = Math.max(most.all, running.length);
      most.limited = Math.max(most.limited, running.filter(({ type }) => type === 'a').length);
      return claimed;
    });
    await add(100);
    await add(200, other);
    await pass(900);
    expect(most).toEqual({ all: 24, limited: 5 });
    expect([attempts.length, (await store.list({ state: 'succeeded', limit: 999 })).length]).toEqual([
      300, 300,
    ]);
  });

  it('pauses between the runs of a type that asks for it', async () => {
    const { add, attempts } = setUp({ pauseMs: 3500 }, () => {});
    await add(3);
    await pass(3400);
    expect(attempts).toHaveLength(1);
    await pass(200);
    expect(attempts).toHaveLength(2);
  });

  it('is idle only once the runs that its runs added have ended too', async () => {
    const { store, worker, add, other } = setUp({}, async ({ type }) => {
      await after(100)();
      const run = { payload: '1', priority: 0, dueAt: new Date(), dedupeKey: null };
      if (type !== other) await store.add(policyOf(other), [run], new Date());
    });
    await add();
    const states = worker.idle().then(async () => (await store.list({ limit: 9 })).map((run) => run.state));
    await pass(500);
    expect(await states).toEqual(['succeeded', 'succeeded']);
  });
});

describe('failing', () => {
  it('tries five times with growing waits, then keeps only the code', async () => {
    const { add, attempts, first } = setUp({}, () => {
      throw Object.assign(new Error('Ada owes 12'), { code: 'bank_closed' });
    });
    await add();
    await pass(14_000);
    expect(attempts.length).toBeLessThan(5);
    await pass(60_000);
    expect(attempts.map(({ run }) => run.attempt)).toEqual([1, 2, 3, 4, 5]);
    expect(await first()).toMatchObject({ state: 'failed', attempts: 5, errorCode: 'bank_closed' });
  });

  it.each([[new Error('x')], [null], ['text'], [{ code: 'ada@example.com owes 12' }]])(
    'stores a neutral code for %p',
    async (thrown) => {
      const { add, first } = setUp({ attempts: 1 }, () => Promise.reject(thrown));
      await add();
      expect(await first()).toMatchObject({ state: 'failed', errorCode: 'unexpected_error' });
    },
  );

  it('does not try again after a permanent failure', async () => {
    const { add, first } = setUp({}, () => Promise.reject(new PermanentFailure('no_such_account')));
    await add();
    expect(await first()).toMatchObject({ state: 'failed', attempts: 1, errorCode: 'no_such_account' });
  });

  it('fails an attempt after ten minutes, fires its signal and frees the slot though the handler hangs', async () => {
    const { add, attempts, first } = setUp({ attempts: 1 }, forever, { slots: 1 });
    await add(2);
    const { signal } = attempts[0];
    await pass(599_000);
    expect([signal.aborted, attempts.length]).toEqual([false, 1]);
    await pass(1100);
    expect([signal.reason.code, attempts.length]).toEqual(['timeout', 2]);
    expect(await first()).toMatchObject({ state: 'failed', errorCode: 'timeout' });
  });

  it('leaves a timed-out run that must not repeat to a person', async () => {
    const { add, first } = setUp({ repeatable: false, attempts: 3, timeoutMs: 100 }, forever);
    await add();
    await pass(200);
    expect(await first()).toMatchObject({ state: 'needs_review', errorCode: 'timeout' });
  });
});

describe('leases', () => {
  it('renews every 20 seconds, so that no other worker takes a long run', async () => {
    const { store, add, first } = setUp({}, forever);
    const renew = jest.spyOn(store, 'renew');
    await add();
    await pass(110_000);
    await store.expireLeases([], new Date());
    expect(renew).toHaveBeenCalledTimes(5);
    expect(await first()).toMatchObject({ state: 'running', attempts: 1 });
  });

  it('takes over a dead worker’s run as its lease ends, and does not search at every poll', async () => {
    const { store, attempts, other } = setUp({}, () => {});
    const expireLeases = jest.spyOn(store, 'expireLeases');
    await pass(30_000);
    const run = { payload: 'null', priority: 0, dueAt: new Date(), dedupeKey: null };
    const dead = { worker: 'dead', leaseMs: 60_000, slots: 1, types: new Map([['b', 1]]) };
    await Promise.all([store.add(policyOf(other), [run], new Date()), store.exchange([], dead, new Date())]);
    await pass(59_000);
    expect(attempts).toHaveLength(0);
    await pass(2100);
    expect(attempts.map(({ run }) => run.attempt)).toEqual([2]);
    expect(expireLeases).toHaveBeenCalledTimes(2);
  });

  it('saves progress within a poll', async () => {
    const { add, attempts, first } = setUp({}, forever);
    await add();
    attempts[0].progress = { done: 3, total: 10 };
    await pass(1000);
    expect((await first()).progress).toEqual({ done: 3, total: 10 });
  });

  it('fires the signal when another worker has taken the run', async () => {
    const { store, add, attempts, first } = setUp({ attempts: 1 }, forever);
    await add();
    await store.renew([attempts[0].renewal], 0);
    await store.expireLeases([], new Date());
    await pass(21_000);
    expect(attempts[0].signal.reason.code).toBe('lease_lost');
    expect((await first()).errorCode).toBe('lease_expired');
  });

  it('stops a handler whose lease it could not renew in time', async () => {
    const { add, attempts, disconnect } = setUp({}, forever);
    await add();
    disconnect();
    await pass(59_000);
    expect(attempts[0].signal.aborted).toBe(false);
    await pass(2000);
    expect(attempts[0].signal.reason.code).toBe('lease_lost');
  });

  it('never reclaims its own live run on the embedded database', async () => {
    const { store, add, attempts, first } = setUp({}, after(300_000), { alone: true });
    await add();
    jest.spyOn(store, 'renew').mockRejectedValue(new Error('the only connection is taken'));
    await pass(301_000);
    expect(attempts).toHaveLength(1);
    expect(await first()).toMatchObject({ state: 'succeeded', attempts: 1 });
  });
});

describe('when the database is away', () => {
  it('warns once, backs off, and then reports what ended meanwhile', async () => {
    const { store, add, logger, disconnect, first } = setUp({}, after(5000));
    await add();
    const reconnect = disconnect();
    await pass(40_000);
    expect(
      [store.expireLeases, store.releaseDue, store.exchange].flatMap((spy) => (spy as jest.Mock).mock.calls)
        .length,
    ).toBeLessThan(20);
    reconnect();
    await pass(6000);
    expect(await first()).toMatchObject({ state: 'succeeded', attempts: 1 });
    expect([logger.warn.mock.calls.length, logger.log.mock.calls.length]).toEqual([1, 1]);
  });

  it('can still be stopped', async () => {
    const { add, worker, disconnect } = setUp({}, forever);
    await add();
    disconnect();
    const stopped = worker.stop(30_000);
    await pass(30_100);
    await stopped;
    expect(jest.getTimerCount()).toBe(0);
  });
});

describe('stopping', () => {
  it('lets running jobs end, claims no more, and signs off', async () => {
    const { store, add, worker } = setUp({}, after(5000), { slots: 1 });
    await add(2);
    expect(await store.workers()).toMatchObject([{ id: worker.id, types: ['a', 'b'] }]);
    const stopped = worker.stop(30_000);
    await pass(5100);
    await stopped;
    expect((await store.list({ limit: 9 })).map((run) => run.state)).toEqual(['queued', 'succeeded']);
    expect(await store.workers()).toEqual([]);
  });

  it.each([
    [{}, { state: 'queued', attempts: 0 }],
    [{ repeatable: false }, { state: 'needs_review', errorCode: 'shutdown' }],
  ])('after the grace period leaves a run of %j as %j', async (options, expected) => {
    const { add, worker, attempts, first } = setUp(options, forever);
    await add();
    const stopped = worker.stop(30_000);
    await pass(29_900);
    expect(attempts[0].signal.aborted).toBe(false);
    await pass(200);
    await stopped;
    expect(attempts[0].signal.reason.code).toBe('shutdown');
    expect(await first()).toMatchObject(expected);
  });
});
