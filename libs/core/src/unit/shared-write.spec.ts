import { SharedWrite } from './shared-write.js';

function slowWrites() {
  const writes: { items: number[]; finish: () => void; fail: (error: Error) => void }[] = [];
  const shared = new SharedWrite<number>(
    (items) => new Promise<void>((finish, fail) => writes.push({ items: [...items], finish, fail })),
  );
  return { writes, shared };
}

const turn = () => new Promise(setImmediate);

it('gives all who arrive during a write the next one to share', async () => {
  const { writes, shared } = slowWrites();
  const done: number[] = [];
  const add = (item: number) => shared.add(item).then(() => done.push(item));
  void add(1);
  await turn();
  const later = Promise.all([2, 3, 4].map(add));
  writes[0].finish();
  await turn();
  expect(done).toEqual([1]);

  writes[1].finish();
  await later;
  expect(writes.map(({ items }) => items)).toEqual([[1], [2, 3, 4]]);
});

it('fails those whose write failed, and nobody after them', async () => {
  const { writes, shared } = slowWrites();
  const first = shared.add(1);
  await turn();
  const second = shared.add(2);
  writes[0].fail(new Error('disk full'));
  await expect(first).rejects.toThrow('disk full');
  await turn();
  writes[1].finish();
  await expect(second).resolves.toBeUndefined();
});
