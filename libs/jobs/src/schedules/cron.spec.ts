import fc from 'fast-check';
import { cronFault, nextCronTime } from './cron.js';
import { nextRunAfter } from './next-run.js';

function times(cron, from, count, timeZone?) {
  let at = new Date(from);
  return Array.from({ length: count }, () =>
    (at = nextCronTime(cron, at, timeZone)).toISOString().slice(5, 16),
  );
}

describe('nextCronTime', () => {
  it('is UTC unless a zone is named, and never answers the time it was given', () => {
    expect(times('0 9 * * *', '2027-01-04T09:00Z', 1)).toEqual(['01-05T09:00']);
    expect(times('0 9 * * *', '2027-01-04T09:00Z', 1, 'Europe/Istanbul')).toEqual(['01-05T06:00']);
  });

  it('runs a skipped 02:30 once, an hour later by the clock', () => {
    expect(times('30 2 * * *', '2027-03-27T00:00Z', 3, 'Europe/Berlin')).toEqual([
      '03-27T01:30',
      '03-28T01:30',
      '03-29T00:30',
    ]);
    expect(times('30 2 * * *', '2027-03-28T01:10Z', 1, 'Europe/Berlin')).toEqual(['03-28T01:30']);
  });

  it('runs a repeated 02:30 once, even when asked during the repeated hour', () => {
    expect(times('30 2 * * *', '2027-10-30T12:00Z', 2, 'Europe/Berlin')).toEqual([
      '10-31T00:30',
      '11-01T01:30',
    ]);
    expect(times('30 2 * * *', '2027-10-31T01:10Z', 1, 'Europe/Berlin')).toEqual(['11-01T01:30']);
  });

  it('keeps an hourly cron hourly while the clocks go back', () => {
    expect(times('0 * * * *', '2027-10-30T23:30Z', 3, 'Europe/Berlin')).toEqual([
      '10-31T00:00',
      '10-31T01:00',
      '10-31T02:00',
    ]);
  });

  it('fires any daily cron about a day apart across a clock change', () => {
    const changes = fc.constantFrom(
      ['Europe/Berlin', '2027-03-26'],
      ['Europe/Berlin', '2027-10-29'],
      ['America/Santiago', '2027-09-03'],
      ['America/Santiago', '2027-04-02'],
      ['Australia/Lord_Howe', '2027-10-01'],
    );
    const hours = fc.constantFrom(23, 0, 1, 2, 3);
    const daily = fc.property(changes, hours, fc.nat(59), ([zone, from], hour, minute) => {
      let at = nextCronTime(`${minute} ${hour} * * *`, new Date(from), zone);
      for (let day = 0; day < 3; day++) {
        const next = nextCronTime(`${minute} ${hour} * * *`, at, zone);
        expect(Math.abs((next.getTime() - at.getTime()) / 3_600_000 - 24)).toBeLessThanOrEqual(1);
        at = next;
      }
    });
    fc.assert(daily, { seed: 5, numRuns: 60 });
  });
});

describe('cronFault', () => {
  it.each([
    ['*/5 9-17 * * MON-THU', 'UTC', null],
    ['0 0 29 2 *', 'UTC', null],
    ['0 0 30 2 *', 'UTC', 'cron_never_fires'],
    ['0 0 31 2,4 *', 'UTC', 'cron_never_fires'],
    ['61 * * * *', 'UTC', 'cron_invalid'],
    ['* * * * * *', 'UTC', 'cron_invalid'],
    ['H * * * *', 'UTC', 'cron_invalid'],
    ['@daily', 'UTC', 'cron_invalid'],
    ['', 'UTC', 'cron_invalid'],
    ['0 0 * * *', 'Mars/Olympus', 'not_time_zone'],
  ])('finds in "%s" (%s): %s', (cron, zone, fault) => expect(cronFault(cron, zone)).toBe(fault));
});

describe('nextRunAfter', () => {
  it('keeps an interval on its rhythm and skips the times that were missed', () => {
    const schedule = { name: 'a', everyMs: 60_000, cron: null, timeZone: null, nextRunAt: new Date(0) };
    expect(nextRunAfter(schedule, new Date(0))).toEqual(new Date(60_000));
    expect(nextRunAfter(schedule, new Date(200_000))).toEqual(new Date(240_000));
  });
});
