import fc from 'fast-check';
import { retryDelayMs } from './backoff.js';

describe('retryDelayMs', () => {
  it('starts at the first delay and doubles', () => {
    expect([1, 2, 3, 4].map((attempt) => retryDelayMs(attempt, 1000, () => 0))).toEqual([
      1000, 2000, 4000, 8000,
    ]);
  });

  it('spreads waits out, at the ceiling too', () => {
    expect(retryDelayMs(1, 1000, () => 1)).toBe(1250);
    expect([0, 1].map((luck) => retryDelayMs(99, 1000, () => luck))).toEqual([480_000, 600_000]);
  });

  it('stays between the first delay and ten minutes', () => {
    const luck = fc.double({ min: 0, max: 1, noNaN: true });
    const bounded = fc.property(fc.integer({ min: 1 }), fc.nat(600_000), luck, (attempt, first, random) => {
      const delay = retryDelayMs(attempt, first, () => random);
      return delay >= first && delay <= 600_000;
    });
    fc.assert(bounded, { seed: 5 });
  });
});
