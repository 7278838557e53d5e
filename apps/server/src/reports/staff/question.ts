import { Problem } from 'keelson/core';
import { daysBetween, earlier, later, monthEnds } from '../../leave/days/dates.js';
import { eachMonth, monthCount, MOST_MONTHS, yearBefore } from '../months.js';
import type { StaffReport } from './definitions.js';

export type StaffGrouping = 'month' | 'office' | 'department';

/** What a report is asked, with every default filled in. */
export interface Question {
  readonly from: string;
  readonly on: string;
  readonly by: StaffGrouping;
  readonly office?: string;
  readonly department?: string;
}

/** A stretch of the period that is counted by itself: a month, or else all of it. */
export interface Part {
  readonly month: string;
  readonly first: string;
  readonly last: string;
}

export function questionFor(report: StaffReport, asked: Partial<Question>, today: string): Question {
  const { on = today, by = 'office', office, department } = asked;
  if (!report.by.includes(by))
    throw Problem.invalid({ field: 'by', code: 'not_choice', params: { choices: report.by.join(', ') } });
  const from = isAboutOneDay(report, by) ? on : (asked.from ?? yearBefore(on));
  if (from > on) throw Problem.invalid({ field: 'from', code: 'period_reversed' });
  if (monthCount(from, on) > MOST_MONTHS)
    throw Problem.invalid({ field: 'from', code: 'too_many_months', params: { max: MOST_MONTHS } });
  return { from, on, by, office, department };
}

export function isAboutOneDay({ oneDay = false }: StaffReport, by: StaffGrouping): boolean {
  return oneDay && by !== 'month';
}

export function partsOf({ from, on, by }: Question): Part[] {
  if (by !== 'month') return [{ month: '', first: from, last: on }];
  return eachMonth(from, on).map((month) => {
    const ends = monthEnds(month);
    return { month, first: later(from, ends.from), last: earlier(on, ends.to) };
  });
}

export function daysIn(first: string, last: string): number {
  return daysBetween(first, last) + 1;
}
