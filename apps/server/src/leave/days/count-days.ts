import { worksAt } from '../../people/work-week.js';
import type { Half, Period } from '../api.js';
import { type CalendarDay, eachDay } from './dates.js';
import { arrangementOn, holidayOn, isEmployedOn, type Schedule } from './schedule.js';

export interface HalfDay {
  readonly date: string;
  readonly half: Half;
}

export const halves: readonly Half[] = ['morning', 'afternoon'];

export function covers(period: Period, { date, half }: HalfDay): boolean {
  if (date < period.startDate || date > period.endDate) return false;
  return half === 'morning'
    ? !(period.startsAtNoon && date === period.startDate)
    : !(period.endsAtNoon && date === period.endDate);
}

export function overlaps(a: Period, b: Period): boolean {
  return covers(a, firstHalfOf(b)) || covers(b, firstHalfOf(a));
}

export function contains(outer: Period, inner: Period): boolean {
  const last: HalfDay = { date: inner.endDate, half: inner.endsAtNoon ? 'morning' : 'afternoon' };
  return covers(outer, firstHalfOf(inner)) && covers(outer, last);
}

export function periodOf({ startDate, endDate, startsAtNoon, endsAtNoon }: Period): Period {
  return { startDate, endDate, startsAtNoon, endsAtNoon };
}

/** The halves of a day that are in a person's work week, while they are employed. */
export function rosteredHalves(schedule: Schedule, { date, weekday }: CalendarDay): Half[] {
  if (!isEmployedOn(schedule, date)) return [];
  const { workWeek } = arrangementOn(schedule, date);
  return halves.filter((half) => worksAt(workWeek, weekday, half === 'morning' ? 'am' : 'pm'));
}

/** The halves of a day that a person works: those of their work week that are no holiday at their office. */
export function workedHalves(schedule: Schedule, day: CalendarDay): Half[] {
  const free = holidayOn(schedule, day.date)?.part;
  return rosteredHalves(schedule, day).filter((half) => free !== 'full' && free !== half);
}

/** The working time that a holiday frees on this day, in days. */
export function freedByHoliday(schedule: Schedule, day: CalendarDay): number {
  if (!holidayOn(schedule, day.date)) return 0;
  return (rosteredHalves(schedule, day).length - workedHalves(schedule, day).length) / 2;
}

/** The half days of a period that the person would have worked. */
export function workingHalfDays(period: Period, schedule: Schedule): HalfDay[] {
  const worked: HalfDay[] = [];
  for (const day of eachDay(period.startDate, period.endDate))
    for (const half of workedHalves(schedule, day)) worked.push({ date: day.date, half });
  return worked.filter((halfDay) => covers(period, halfDay));
}

/** What a period costs. Quotes, requests, imports and the ledger all count through this file. */
export function countDays(period: Period, schedule: Schedule): number {
  return workingHalfDays(period, schedule).length / 2;
}

function firstHalfOf({ startDate, startsAtNoon }: Period): HalfDay {
  return { date: startDate, half: startsAtNoon ? 'afternoon' : 'morning' };
}
