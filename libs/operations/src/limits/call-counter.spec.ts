import { CallCounter } from './call-counter.js';

describe('CallCounter', () => {
  it('says how long to wait, and takes calls again after that', () => {
    const counter = new CallCounter(2);
    expect([0, 1000, 20_500, 59_999, 60_000].map((now) => counter.count('a', now))).toEqual([0, 0, 40, 1, 0]);
  });

  it('forgets the oldest caller when it is full', () => {
    const counter = new CallCounter(1, 2);
    for (const caller of ['a', 'b', 'c']) counter.count(caller, 0);
    expect([counter.count('c', 1), counter.count('a', 1)]).toEqual([60, 0]);
  });

  it('locks nobody out when the clock is set back', () => {
    const counter = new CallCounter(1);
    counter.count('a', 3_600_000);
    expect(counter.count('a', 0)).toBe(0);
  });
});
