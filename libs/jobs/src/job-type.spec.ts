import { jobType } from './job-type.js';

describe('jobType', () => {
  it('gives five attempts, but one to a job that is scheduled or must not repeat', () => {
    const options = [
      {},
      { schedule: 'manual' },
      { repeatable: false },
      { repeatable: false, attempts: 3 },
    ] as const;
    expect(options.map((each) => jobType('a', each).attempts)).toEqual([5, 1, 1, 3]);
  });

  it.each([
    ['two words', {}, /name/],
    ['a', { attempts: 0 }, /attempts/],
    ['a', { retries: 3 }, /retries/],
    ['a', { timeoutMs: 2 ** 31 }, /timeoutMs/],
    ['a', { schedule: { cron: '0 0 30 2 *' } }, /schedule: cron never fires/],
    ['a', { schedule: { cron: '0 0 * * *', timeZone: 'Berlin' } }, /schedule: not time zone/],
    ['a', { bullmq: { queue: 'q' }, atomic: true }, /bullmq/],
  ])('refuses "%s" with %j, and names the option', (name, options, message) => {
    expect(() => jobType(name, options as object)).toThrow(message);
  });
});
