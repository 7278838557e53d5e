import { addDays } from '../leave/days/dates.js';
import type { Employee } from '../people/employee.entity.js';
import type { Occasion } from './checklists.js';
import { eventOf, kinds } from './kinds.js';

/** A date that is entered this late still starts a checklist. An older one is history. */
const DAYS_LATE = 30;
/** Other systems write "no last day" as a date in the year 9999. */
const DAYS_AHEAD = 10 * 365;

type Dates = Pick<Employee, 'id' | 'hireDate' | 'endDate'>;

export interface Step extends Occasion {
  readonly does: 'start' | 'move' | 'cancel';
  readonly movedTo: string;
}

/** The dates for which a checklist makes sense. */
export function currentDates(today: string): { from: string; to: string } {
  return { from: addDays(today, -DAYS_LATE), to: addDays(today, DAYS_AHEAD) };
}

/** What a save does to a person's checklists. Without `before`, the employment is a new one. */
export function stepsOf(
  before: Dates | undefined,
  after: Dates,
  { from, to }: { from: string; to: string },
): Step[] {
  const isCurrent = (date: string): boolean => date >= from && date <= to;
  // As when a rehire is taken back.
  const isAnEarlierOne = before && after.endDate !== null && after.endDate < before.hireDate;

  return kinds.flatMap((kind): Step[] => {
    const [old, date] = [before?.[eventOf[kind]], after[eventOf[kind]]];
    const step = (does: Step['does'], on: string): Step => {
      return { does, employeeId: after.id, kind, date: on, movedTo: date ?? on };
    };
    if (old === date) return [];
    // A date that slips further back is a correction too, so long as it was near the old one.
    const follows =
      old &&
      date &&
      !isAnEarlierOne &&
      (isCurrent(date) || (date < from && date >= addDays(old, -DAYS_LATE)));
    return [
      ...(old ? [step(follows ? 'move' : 'cancel', old)] : []),
      ...(date && isCurrent(date) && !(follows && isCurrent(old)) ? [step('start', date)] : []),
    ];
  });
}
