import type { Period } from '../api.js';
import { covers, halves, workedHalves } from '../days/count-days.js';
import { type CalendarDay, earlier, eachDay, later, NEVER } from '../days/dates.js';
import { arrangementOn, isEmployedOn } from '../days/schedule.js';
import type { PersonalCalendar } from '../ledger/facts.js';

export interface Closure {
  readonly officeId: string;
  readonly usesBalance: boolean;
  /** The whole shutdown, or parts of it, which may overlap. */
  readonly periods: readonly Period[];
  /** From the first day to the last. */
  readonly days: readonly CalendarDay[];
}

export function closureOf(
  officeId: string,
  { usesBalance }: Pick<Closure, 'usesBalance'>,
  periods: readonly Period[],
): Closure {
  const first = periods.map(({ startDate }) => startDate).reduce(earlier);
  const last = periods.map(({ endDate }) => endDate).reduce(later);
  return { officeId, usesBalance, periods, days: eachDay(first, last) };
}

/**
 * The stretches of a shutdown in which a person would still be at work at that office. Each begins and ends with
 * working time, and runs on through days off.
 */
export function openSpans(closure: Closure, { schedule, absences }: PersonalCalendar): Period[] {
  // Sickness takes the place of leave from the balance, so that is booked beneath it and counts if they recover.
  const taken = absences
    .filter(({ sickness }) => !(sickness && closure.usesBalance))
    .map((absence) => (absence.openEnded ? { ...absence, endDate: NEVER } : absence));

  const spans: Period[] = [];
  let current: Period | undefined;
  for (const day of closure.days) {
    const { date } = day;
    const isHere =
      isEmployedOn(schedule, date) && arrangementOn(schedule, date).officeId === closure.officeId;
    const worked = workedHalves(schedule, day);
    for (const half of halves) {
      const isIn = (period: Period): boolean => covers(period, { date, half });
      const end = { endDate: date, endsAtNoon: half === 'morning' };
      if (!isHere || !closure.periods.some(isIn) || taken.some(isIn)) current = undefined;
      else if (!worked.includes(half)) continue;
      else if (current) Object.assign(current, end);
      else spans.push((current = { startDate: date, startsAtNoon: half === 'afternoon', ...end }));
    }
  }
  return spans;
}
