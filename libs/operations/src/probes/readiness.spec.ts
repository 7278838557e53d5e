import { jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { Readiness } from './readiness.js';

beforeAll(() => Logger.overrideLogger(false));
beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const readinessOf = (checks: Record<string, () => unknown>) =>
  new Readiness({ all: () => Object.entries(checks).map(([name, check]) => ({ name, check })) } as never);

describe('Readiness', () => {
  it('runs its checks side by side, for five seconds each', async () => {
    const after = (ms: number) => () => new Promise((resolve) => setTimeout(resolve, ms));
    const broken = () => {
      throw new Error('no');
    };
    const failed = readinessOf({ a: after(4900), b: after(4900), hung: after(5100), broken }).failed();
    await jest.advanceTimersByTimeAsync(5000);
    expect(await failed).toEqual(['hung', 'broken']);
  });

  it('shares one run among callers, and its result for a second', async () => {
    const check = jest.fn();
    const readiness = readinessOf({ check });
    await Promise.all([readiness.failed(), readiness.failed()]);
    await jest.advanceTimersByTimeAsync(999);
    await readiness.failed();
    expect(check).toHaveBeenCalledTimes(1);
    await jest.advanceTimersByTimeAsync(1);
    await readiness.failed();
    expect(check).toHaveBeenCalledTimes(2);
  });
});
