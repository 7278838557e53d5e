import type { Period } from '../api.js';
import { covers, type HalfDay, workingHalfDays } from './count-days.js';
import type { Schedule } from './schedule.js';

/** A request that holds its dates: one that waits for a decision, or one in force. */
export interface Absence extends Period {
  readonly id: string;
  readonly type: string;
  readonly days: number;
  readonly pending: boolean;
  readonly sickness: boolean;
  readonly usesBalance: boolean;
}

/**
 * The absence that a half day counts as. Sickness takes the place of leave from the balance, and so returns it,
 * but does not turn other leave, such as unpaid leave, into sick days.
 */
export function absenceAt(absences: readonly Absence[], halfDay: HalfDay): Absence | undefined {
  const covering = absences.filter((absence) => covers(absence, halfDay));
  return (
    covering.find(({ sickness, usesBalance, pending }) => !sickness && !usesBalance && !pending) ??
    covering.find(({ sickness }) => sickness) ??
    covering[0]
  );
}

/** The working half days that count as this absence, among all of the person's. */
export function halfDaysTaken(absence: Absence, all: readonly Absence[], schedule: Schedule): HalfDay[] {
  const rivals = all.filter(
    (other) => other.startDate <= absence.endDate && other.endDate >= absence.startDate,
  );
  return workingHalfDays(absence, schedule).filter((halfDay) => absenceAt(rivals, halfDay) === absence);
}
