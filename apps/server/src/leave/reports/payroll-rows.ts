import type { Period } from '../api.js';
import { type Absence, absenceAt } from '../days/absence.js';
import { type HalfDay, halves, workedHalves } from '../days/count-days.js';
import { addDays, eachDay, earlier, later, NEVER } from '../days/dates.js';
import { arrangementOn, isEmployedOn } from '../days/schedule.js';
import { payEndsOf } from '../days/spells.js';
import type { LeaveFacts, PersonalCalendar } from '../ledger/facts.js';
import { inForce, payoutOf } from '../ledger/spending.js';

/** A stretch of one absence at one office, or without `absence` the payout on a leaver's last day. */
export interface PayrollPart extends Period {
  absence?: Absence;
  officeId: string;
  /** Sickness after the employer's pay has ended. */
  pastPay?: boolean;
  days: number;
}

/** A half day of employment that counts as an absence. */
export interface AbsentHalf extends HalfDay {
  readonly absence: Absence;
  readonly officeId: string;
  readonly pastPay: boolean;
  /** Whether the person would otherwise have worked. */
  readonly worked: boolean;
}

/** A person's half days away from one day to another, in order. */
export function* absentHalves(calendar: PersonalCalendar, from: string, to: string): Generator<AbsentHalf> {
  const { schedule } = calendar;
  const absences = inForce(calendar).filter(({ startDate, endDate }) => endDate >= from && startDate <= to);
  const payEnds = payEndsOf(calendar.absences, schedule);
  let next = from;
  for (const { startDate, endDate } of absences.toSorted((a, b) => a.startDate.localeCompare(b.startDate))) {
    const last = earlier(endDate, to);
    const rivals = absences.filter((other) => other.startDate <= last && other.endDate >= startDate);
    for (const day of eachDay(later(startDate, next), last)) {
      const { date } = day;
      if (!isEmployedOn(schedule, date)) continue;
      const { officeId } = arrangementOn(schedule, date);
      const working = workedHalves(schedule, day);
      for (const half of halves) {
        const absence = absenceAt(rivals, { date, half });
        if (!absence) continue;
        const pastPay = date > (payEnds.get(absence.id) ?? NEVER);
        yield { date, half, absence, officeId, pastPay, worked: working.includes(half) };
      }
    }
    next = later(next, addDays(last, 1));
  }
}

/** A person's absences from one day to another. Each half day is in one part at most, so no two overlap. */
export function absenceParts(calendar: PersonalCalendar, from: string, to: string): PayrollPart[] {
  const parts: PayrollPart[] = [];
  for (const { date, half, worked, ...same } of absentHalves(calendar, from, to)) {
    const end = { endDate: date, endsAtNoon: half === 'morning' };
    let part = parts.at(-1);
    const isSame =
      part?.absence === same.absence && part.officeId === same.officeId && part.pastPay === same.pastPay;
    if (!part || !isSame || !adjoins(part, { date, half })) {
      part = { ...same, startDate: date, startsAtNoon: half === 'afternoon', ...end, days: 0 };
      parts.push(part);
    }
    Object.assign(part, end);
    if (worked) part.days += 0.5;
  }
  // Sickness matters to payroll on days off too, since its limits run in calendar days.
  return parts.filter(({ days, absence }) => days > 0 || absence?.sickness);
}

/** The days that are left on each last day of work from one day to another. */
export function payoutParts(facts: LeaveFacts, from: string, to: string): PayrollPart[] {
  return facts.schedule.periods.flatMap((period) => {
    const { endDate } = period;
    if (endDate === null || endDate < from || endDate > to) return [];
    const days = payoutOf(facts, period, endDate);
    const { officeId } = arrangementOn(facts.schedule, endDate);
    const lastDay = { startDate: endDate, endDate, startsAtNoon: false, endsAtNoon: false };
    return days === 0 ? [] : [{ ...lastDay, officeId, days }];
  });
}

/** Whether a half day comes right after a period. */
export function adjoins({ endDate, endsAtNoon }: Period, { date, half }: HalfDay): boolean {
  return endsAtNoon
    ? half === 'afternoon' && date === endDate
    : half === 'morning' && date === addDays(endDate, 1);
}
