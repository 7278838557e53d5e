import { Temporal } from 'temporal-polyfill';
import { earlier, firstDayOf, lastDayOf, later, yearOf } from '../days/dates.js';
import type { Schedule } from '../days/schedule.js';
import type { Terms } from './terms.js';

/** Full-time days a year that replace the policy's for one person. */
export interface Override {
  readonly firstYear: number;
  readonly lastYear: number | null;
  readonly daysPerYear: number;
}

export interface Employment {
  readonly hireDate: string;
  readonly endDate: string | null;
  readonly schedule: Pick<Schedule, 'current' | 'past'>;
  /** Oldest first. */
  readonly overrides: readonly Override[];
}

/** What the policy gives a full-timer. A step counts for the whole year in which the anniversary falls. */
export function policyDays(terms: Terms, hireDate: string, year: number): number {
  const service = year - yearOf(hireDate);
  return terms.serviceSteps.findLast(({ years }) => years <= service)?.days ?? terms.daysPerYear;
}

/** A person's days for a year. Each month earns a twelfth, and the sum is rounded up to a half day. */
export function entitlement(person: Employment, terms: Terms, year: number): number {
  const { hireDate, endDate, schedule } = person;
  if (yearOf(hireDate) > year || (endDate !== null && yearOf(endDate) < year)) return 0;
  const override = person.overrides.findLast(
    ({ firstYear, lastYear }) => firstYear <= year && year <= (lastYear ?? year),
  )?.daysPerYear;
  const byPolicy = policyDays(terms, hireDate, year);
  const rate = (share: number, days: number): number =>
    (override ?? days) * (terms.proratePartTime ? share : 1);

  let month = terms.prorateStarters ? monthsInto(year, later(hireDate, firstDayOf(year))) : 0;
  const lastMonth =
    terms.prorateLeavers && endDate ? monthsInto(year, earlier(endDate, lastDayOf(year)), 1) : 12;
  let earned = 0;
  for (const { until, share, daysPerYear } of schedule.past) {
    if (yearOf(until) < year) continue;
    const replacedThisYear = yearOf(until) === year;
    const end = Math.min(lastMonth, replacedThisYear ? monthsInto(year, until) : 12);
    if (end <= month) continue;
    earned += (end - month) * rate(share, replacedThisYear ? daysPerYear : byPolicy);
    month = end;
  }
  earned += (lastMonth - month) * rate(schedule.current.share, byPolicy);
  return roundUpToHalf(earned / 12);
}

/** The months from the start of the year to the start of a day in it, or to `extraDays` after that. */
function monthsInto(year: number, date: string, extraDays = 0): number {
  if (date === firstDayOf(year) && extraDays === 0) return 0;
  const { month, day, daysInMonth } = Temporal.PlainDate.from(date);
  return month - 1 + (day - 1 + extraDays) / daysInMonth;
}

function roundUpToHalf(days: number): number {
  // Without the margin, a float such as 18.000000000000004 would earn another half day.
  return Math.max(0, Math.ceil(days * 2 - 1e-9) / 2);
}
