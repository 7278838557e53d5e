import { CronExpressionParser } from 'cron-parser';
import { Temporal } from 'temporal-polyfill';
import { isTimeZone } from '../../../core/src/internal.js';

/** Each is also the code of a field error, with a message in the catalog. */
export type CronFault = 'cron_invalid' | 'cron_never_fires' | 'not_time_zone';

const DAY_MS = 86_400_000;

const CRON_FIELDS = ['second', 'minute', 'hour', 'day', 'month', 'weekday'] as const;

/** Returns what is wrong with a cron in a time zone, or null if it can be scheduled. `seconds` allows a sixth field. */
export function cronFault(cron: string, timeZone = 'UTC', { seconds = false } = {}): CronFault | null {
  const { length } = cron.trim().split(/\s+/);
  if (!(length === 5 || (seconds && length === 6)) || badCronField(cron)) return 'cron_invalid';
  if (!isTimeZone(timeZone)) return 'not_time_zone';
  return succeeds(() => nextCronTime(cron, new Date(0))) ? null : 'cron_never_fires';
}

/** The first field that cannot be read. Each is tried alone, since the parser also refuses 30 February. */
export function badCronField(
  cron: string,
): { name: (typeof CRON_FIELDS)[number]; value: string } | undefined {
  const values = cron.trim().split(/\s+/);
  return CRON_FIELDS.slice(-values.length)
    .map((name, at) => ({ name, value: values[at] as string }))
    .find(({ name, value }) => {
      const alone = CRON_FIELDS.map((each) => (each === name ? value : '*')).join(' ');
      // cron-parser reads H as a random value, which two processes would not agree on.
      return /(^|,)H/i.test(value) || !succeeds(() => CronExpressionParser.parse(alone));
    });
}

/**
 * The first time after `after` at which a cron fires.
 *
 * A cron that names its hours fires once for each on the days that clocks change: a skipped 02:30 fires at 03:30,
 * and a repeated one fires the first time. One that fires every hour keeps doing so.
 */
export function nextCronTime(cron: string, after: Date, timeZone = 'UTC'): Date {
  const zoned = CronExpressionParser.parse(cron.trim(), { currentDate: after, tz: timeZone });
  if (timeZone === 'UTC' || zoned.fields.hour.values.length === 24) return zoned.next().toDate();

  // Starting inside a repeated or skipped hour, the parser's own zone handling doubles or drops a day. So it
  // walks the wall clock as if that were UTC, from early enough to see a time that the change pushed ahead.
  const offset = Math.min(offsetMs(after.getTime(), timeZone), offsetMs(after.getTime() - DAY_MS, timeZone));
  const wallClock = CronExpressionParser.parse(cron.trim(), {
    currentDate: after.getTime() + offset,
    tz: 'UTC',
  });
  for (;;) {
    const wall = Temporal.PlainDateTime.from(wallClock.next().toDate().toISOString().slice(0, -1));
    const instant = new Date(wall.toZonedDateTime(timeZone).epochMilliseconds);
    if (instant > after) return instant;
  }
}

function offsetMs(epochMs: number, timeZone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
