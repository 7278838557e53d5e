import { MemoryJobStore } from './memory-job-store.js';

const now = new Date();
const policy = { type: 'a', maxAttempts: 1, repeatable: true, exclusive: false };
const runs = (count) => Array(count).fill({ payload: '1', priority: 0, dueAt: now, dedupeKey: null });

describe('the memory store when it holds 10,000 runs', () => {
  it('drops the oldest failed run first, then finished ones, and refuses rather than drop work that is owed', async () => {
    const store = new MemoryJobStore((change) => change());
    await store.add(policy, runs(10_000), now);
    const claim = { worker: 'w', leaseMs: 60_000, slots: 3, types: new Map([['a', 3]]) };
    const [first, ...others] = await store.exchange([], claim, now);
    await store.succeed({ ...first, progress: null }, now);
    for (const lease of others) await store.setBack(lease, { kind: 'failed', errorCode: 'x' }, now);
    const oldest = () => Promise.all(['1', '2', '3'].map(async (id) => (await store.find(id))?.state));

    await store.add(policy, runs(1), now);
    expect(await oldest()).toEqual(['succeeded', undefined, 'failed']);
    await store.add(policy, runs(2), now);
    expect(await oldest()).toEqual([undefined, undefined, undefined]);
    await expect(store.add(policy, runs(1), now)).rejects.toMatchObject({ code: 'job_queue_full' });
    expect(await store.queued()).toHaveLength(10_000);
  });
});
