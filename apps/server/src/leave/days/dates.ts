import { Temporal } from 'temporal-polyfill';
import { weekdays } from '../../people/work-week.js';

// Calendar dates are text such as `2027-03-22` throughout, which sorts and compares as dates do.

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

export function lastDayOf(year: number): string {
  return `${year}-12-31`;
}

export function later(a: string, b: string): string {
  return a > b ? a : b;
}

export function earlier(a: string, b: string): string {
  return a < b ? a : b;
}

export function addDays(date: string, days: number): string {
  return Temporal.PlainDate.from(date).add({ days }).toString();
}

export function daysBetween(from: string, to: string): number {
  return Temporal.PlainDate.from(from).until(to).days;
}

/** The first and last day of a month written as `2027-03`. */
export function monthEnds(month: string): { from: string; to: string } {
  return { from: `${month}-01`, to: `${month}-${Temporal.PlainYearMonth.from(month).daysInMonth}` };
}

/** Every day from the first to the last, both included. */
export function eachDay(from: string, to: string): CalendarDay[] {
  const days: CalendarDay[] = [];
  // Temporal is asked once a month: a call for each day would be most of the cost of settling an account.
  for (let first = from; first <= to;) {
    const start = Temporal.PlainDate.from(first);
    const { day, dayOfWeek, daysInMonth } = start;
    for (let offset = 0; day + offset <= daysInMonth; offset++) {
      const date = first.slice(0, 8) + String(day + offset).padStart(2, '0');
      days.push({ date, weekday: weekdays[(dayOfWeek - 1 + offset) % 7] as string });
      if (date === to) return days;
    }
    first = start.add({ days: daysInMonth - day + 1 }).toString();
  }
  return days;
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

export function totalDays(items: readonly { readonly days: number }[]): number {
  return items.reduce((total, { days }) => total + days, 0);
}
