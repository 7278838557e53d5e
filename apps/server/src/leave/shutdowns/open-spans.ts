import type { Period } from '../api.js';
import { covers, halves, workedHalves } from '../days/count-days.js';
import type { CalendarDay } from '../days/dates.js';
import { arrangementOn, isEmployedOn } from '../days/schedule.js';
import type { PersonalCalendar } from '../ledger/facts.js';

export interface Closure extends Period {
  readonly officeId: string;
  readonly usesBalance: boolean;
  /** From the first day to the last. */
  readonly days: readonly CalendarDay[];
}

/**
 * The stretches of a shutdown in which a person would still be at work at that office. Each begins and ends with
 * working time, and runs on through days off.
 */
export function openSpans(closure: Closure, { schedule, absences }: PersonalCalendar): Period[] {
  // Sickness takes the place of leave from the balance, so that is booked beneath it and counts if they recover.
  const taken = absences
    .filter(({ sickness }) => !(sickness && closure.usesBalance))
    .map((absence) => (absence.openEnded ? { ...absence, endDate: closure.endDate } : absence));

  const spans: Period[] = [];
  let current: Period | undefined;
  for (const day of closure.days) {
    const { date } = day;
    const isHere =
      isEmployedOn(schedule, date) && arrangementOn(schedule, date).officeId === closure.officeId;
    const worked = workedHalves(schedule, day);
    for (const half of halves.filter((each) => covers(closure, { date, half: each }))) {
      const end = { endDate: date, endsAtNoon: half === 'morning' };
      if (!isHere || taken.some((absence) => covers(absence, { date, half }))) current = undefined;
      else if (!worked.includes(half)) continue;
      else if (current) Object.assign(current, end);
      else spans.push((current = { startDate: date, startsAtNoon: half === 'afternoon', ...end }));
    }
  }
  return spans;
}
