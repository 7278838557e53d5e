import { weekdays } from '../../people/work-week.js';

// Calendar dates are text such as `2027-03-22` throughout, which sorts and compares as dates do.

/** Before and after every date that the app accepts. */
export const ALWAYS = '0000-01-01';
export const NEVER = '9999-12-31';

const DAY = 86_400_000;

export interface CalendarDay {
  readonly date: string;
  readonly weekday: string;
}

export function yearOf(date: string): number {
  return Number(date.slice(0, 4));
}

export function firstDayOf(year: number): string {
  return `${year}-01-01`;
}

export function later(a: string, b: string): string {
  return a > b ? a : b;
}

export function earlier(a: string, b: string): string {
  return a < b ? a : b;
}

export function byDate(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

// These run several times for each row of a staff import, where the Temporal polyfill is too slow.
// `Date.parse` reads a bare date as midnight in UTC, so no time zone is involved.

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** The same day of a later month, or that month's last day if it is shorter. */
export function addMonths(date: string, months: number): string {
  const index = monthIndex(date) + months;
  const [year, month] = [Math.floor(index / 12), (index % 12) + 1];
  const target = `${year}-${String(month).padStart(2, '0')}`;
  return `${target}-${String(Math.min(Number(date.slice(8)), daysInMonth(target))).padStart(2, '0')}`;
}

/** Whole months, plus the share of a month that has begun. */
export function monthsBetween(from: string, to: string): number {
  const calendarMonths = monthIndex(to) - monthIndex(from);
  if (from.slice(8) === to.slice(8)) return calendarMonths;
  const whole = calendarMonths - (addMonths(from, calendarMonths) > to ? 1 : 0);
  const begun = addMonths(from, whole);
  return whole + daysBetween(begun, to) / daysBetween(begun, addMonths(from, whole + 1));
}

/** Whole years, as an age is counted. */
export function yearsBetween(from: string, to: string): number {
  return yearOf(to) - yearOf(from) - (to.slice(5) < from.slice(5) ? 1 : 0);
}

function monthIndex(date: string): number {
  return yearOf(date) * 12 + Number(date.slice(5, 7)) - 1;
}

function daysInMonth(date: string): number {
  const [year, month] = [yearOf(date), Number(date.slice(5, 7))];
  return (Date.UTC(year, month) - Date.UTC(year, month - 1)) / DAY;
}

/** The first and last day of a month written as `2027-03`. */
export function monthEnds(month: string): { from: string; to: string } {
  return { from: `${month}-01`, to: `${month}-${daysInMonth(month)}` };
}

/** Every day from the first to the last, both included. */
export function eachDay(from: string, to: string): CalendarDay[] {
  const days: CalendarDay[] = [];
  // A date is parsed once a month: doing so for each day would be most of the cost of settling a ledger.
  for (let first = from; first <= to;) {
    const [month, start, last] = [first.slice(0, 8), Number(first.slice(8)), daysInMonth(first)];
    const sinceMonday = new Date(first).getUTCDay() + 6;
    for (let day = start; day <= last; day++) {
      const date = month + String(day).padStart(2, '0');
      days.push({ date, weekday: weekdays[(sinceMonday + day - start) % 7] as string });
      if (date === to) return days;
    }
    first = addDays(first, last - start + 1);
  }
  return days;
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

export function totalDays(items: readonly { readonly days: number }[]): number {
  return roundDays(items.reduce((total, { days }) => total + days, 0));
}

/** Days have two decimals. This removes what adding floats leaves behind them, and the sign of zero. */
export function roundDays(days: number): number {
  return Math.round(days * 100) / 100 + 0;
}
