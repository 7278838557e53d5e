import type { FieldError } from 'keelson/core';
import type { Period } from '../api.js';
import type { Absence } from '../days/absence.js';
import { countDays, overlaps, periodOf } from '../days/count-days.js';
import { daysBetween, range, yearOf } from '../days/dates.js';
import { arrangementOn } from '../days/schedule.js';
import type { Account } from '../ledger/account.js';
import { lastBookableYear, openedOn } from '../ledger/grants.js';
import type { LeaveType } from '../policies/leave-type.entity.js';

const LONGEST_PERIOD = 3 * 366;

/** What makes a period impossible to count. */
export function periodRefusal(account: Account, period: Period): FieldError | undefined {
  const { startDate, endDate } = period;
  const year = lastBookableYear(account);
  if (endDate < startDate) return { field: 'endDate', code: 'ends_before_start' };
  if (startDate < account.hireDate)
    return { field: 'startDate', code: 'before_hire', params: { date: account.hireDate } };
  if (account.endDate && endDate > account.endDate)
    return { field: 'endDate', code: 'after_leaving', params: { date: account.endDate } };
  if (yearOf(endDate) > year) return { field: 'endDate', code: 'too_far_ahead', params: { year } };
  if (daysBetween(startDate, endDate) > LONGEST_PERIOD) return { field: 'endDate', code: 'period_too_long' };
  return undefined;
}

/** A request as the ledger would see it, with its days counted. Check its period first. */
export function absenceOf(account: Account, request: Period & { id?: string }, type: LeaveType): Absence {
  const { code, sickness, usesBalance } = type;
  const days = countDays(request, account.schedule);
  return {
    ...periodOf(request),
    id: request.id ?? 'new',
    type: code,
    sickness,
    usesBalance,
    days,
    pending: !sickness,
  };
}

/** What stands against an absence, the balance apart. */
export function absenceRefusal(account: Account, absence: Absence, byHr: boolean): FieldError | undefined {
  if (absence.days === 0) return { field: 'endDate', code: 'no_working_days' };
  const clash = account.absences.find(
    (other) => other.id !== absence.id && other.sickness === absence.sickness && overlaps(other, absence),
  );
  if (clash)
    return { field: 'startDate', code: 'overlap', params: { from: clash.startDate, to: clash.endDate } };
  // Such leave would cost nothing.
  const date = openedOn(account);
  if (absence.usesBalance && absence.startDate < date && !byHr)
    return { field: 'startDate', code: 'before_opening', params: { date } };
  return undefined;
}

/** The years of the period for which nobody has entered the office's holidays. */
export function yearsWithoutHolidays({ schedule }: Account, { startDate, endDate }: Period): number[] {
  const holidays = schedule.holidays.get(arrangementOn(schedule, endDate).officeId);
  const entered = new Set([...(holidays?.keys() ?? [])].map(yearOf));
  return range(yearOf(startDate), yearOf(endDate)).filter((year) => !entered.has(year));
}
