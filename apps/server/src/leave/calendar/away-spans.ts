import type { Period } from '../api.js';
import { covers, overlaps, workingHalfDays } from '../days/count-days.js';
import type { Schedule } from '../days/schedule.js';

/**
 * The stretches of working time within a period for which a person is away. Absences that touch or overlap become
 * one, since their seams would show colleagues who fell ill.
 */
export function awaySpans(absences: readonly Period[], schedule: Schedule, within: Period): Period[] {
  const near = absences.filter((absence) => overlaps(absence, within));
  if (near.length === 0) return [];
  const spans: Period[] = [];
  let current: Period | undefined;
  for (const halfDay of workingHalfDays(within, schedule)) {
    const { date, half } = halfDay;
    const end = { endDate: date, endsAtNoon: half === 'morning' };
    if (!near.some((absence) => covers(absence, halfDay))) current = undefined;
    else if (current) Object.assign(current, end);
    else spans.push((current = { startDate: date, startsAtNoon: half === 'afternoon', ...end }));
  }
  return spans;
}
