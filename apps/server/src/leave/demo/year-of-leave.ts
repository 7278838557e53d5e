import { randomUUID } from 'node:crypto';
import type { Absence } from '../days/absence.js';
import { countDays, overlaps } from '../days/count-days.js';
import { addDays, eachDay, earlier, NEVER, range, totalDays } from '../days/dates.js';
import { periodOn } from '../days/schedule.js';
import type { LeaveFacts } from '../ledger/facts.js';
import { leaveYearsOf, openedOn } from '../ledger/years.js';
import { entitlement } from '../policies/entitlement.js';

export interface Outline {
  /** The same seed gives the same leave. */
  readonly seed: number;
  /** No leave ends after this day. */
  readonly lastDay: string;
  /** The share of each year's entitlement to spend. */
  readonly share: number;
}

/** The weeks of the year in which people go away, and for how many calendar days, longest first. */
const habits: [firstWeek: number, lastWeek: number, length: number][] = [
  [25, 34, 12],
  [48, 50, 5],
  [1, 9, 5],
  [38, 44, 5],
  [12, 22, 4],
  [51, 51, 3],
  [2, 46, 2],
  [2, 46, 1],
  [2, 46, 1],
];

/** Makes up one person's holidays and sick days. */
export function inventLeave(facts: LeaveFacts, { seed, lastDay, share }: Outline): Absence[] {
  let state = seed;
  const pick = (min: number, max: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return min + (state % (max - min + 1));
  };
  // What an earlier employment earned was paid out, so only the last one has days to spend.
  const { hireDate } = periodOn(facts.schedule, NEVER);
  const absences: Absence[] = [];
  const add = (type: string, startDate: string, length: number, most: number, until = lastDay): number => {
    const endDate = addDays(startDate, length - 1);
    const period = { startDate, endDate, startsAtNoon: length === 1 && pick(0, 2) === 0, endsAtNoon: false };
    const days = countDays(period, facts.schedule);
    const fits = days > 0 && days <= most && endDate <= until && startDate >= hireDate;
    if (!fits || absences.some((other) => overlaps(other, period))) return 0;
    const kind = { type, sickness: type === 'sick', usesBalance: type === 'annual' };
    absences.push({ ...period, ...kind, id: randomUUID(), days, pending: false });
    return days;
  };

  const years = leaveYearsOf(facts);
  for (const year of range(years.of(openedOn(facts)), years.of(lastDay))) {
    const firstMonday = eachDay(years.start(year), addDays(years.start(year), 6)).find(
      ({ weekday }) => weekday === 'mon',
    )?.date;
    const dayIn = (week: number, length: number): string =>
      addDays(firstMonday ?? years.start(year), week * 7 + pick(0, Math.max(0, 5 - length)));
    const until = earlier(lastDay, years.end(year));
    const earned = entitlement(facts, years, year).filter(({ date }) => date >= hireDate);
    let left = totalDays(earned) * share - pick(0, 3);
    for (const [firstWeek, lastWeek, length] of habits)
      left -= add('annual', dayIn(pick(firstWeek, lastWeek), length), length, left, until);
    for (const type of ['sick', 'sick', 'sick', 'special', 'unpaid'].slice(0, pick(0, pick(2, 5)))) {
      const length = pick(1, type === 'special' ? 2 : 4);
      add(
        type,
        dayIn(pick(0, 50), length),
        length,
        length,
        type === 'sick' ? addDays(facts.today, -3) : until,
      );
    }
  }
  return absences.sort((a, b) => a.startDate.localeCompare(b.startDate));
}
