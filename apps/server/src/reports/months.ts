import { addMonths, range } from '../leave/days/dates.js';

export const MOST_MONTHS = 60;

/** The first day of the twelve months that end with a date's month. */
export function yearBefore(date: string): string {
  return addMonths(`${date.slice(0, 7)}-01`, -11);
}

export function monthCount(first: string, last: string): number {
  const index = (date: string): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));
  return index(last) - index(first) + 1;
}

/** The months from one date or month to another, written as `2027-03`. */
export function eachMonth(first: string, last: string): string[] {
  return range(0, monthCount(first, last) - 1).map((index) =>
    addMonths(`${first.slice(0, 7)}-01`, index).slice(0, 7),
  );
}
