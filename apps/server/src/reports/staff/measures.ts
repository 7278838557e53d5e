import { type Sql, sql } from 'keelson/core';
import type { Question } from './question.js';

export interface Setting {
  readonly question: Question;
  /** A condition on the leave `request`: whether the actor may know of it, and its type. */
  readonly knownRequest: Sql;
  readonly now: Date;
}

/** Something that is added up. A figure and the records behind it come from the same rows, so they always agree. */
export interface Measure {
  /** Joins `stint` and `part`, and whatever else it needs. */
  readonly from: Sql;
  /** What each row adds. Without it, rows are counted. */
  readonly amount?: Sql;
  /** Shown beside the record. */
  readonly date?: Sql;
  /** The leave request that a row stands for. Without it, a row stands for the employee. */
  readonly request?: Sql;
}

export const sharesDays = sql`part.first <= stint.last AND part.last >= stint.first`;
export const firstShared = sql`greatest(part.first, stint.first)`;
export const lastShared = sql`least(part.last, stint.last)`;
export const holdsLastDay = sql`part.last BETWEEN stint.first AND stint.last`;

export const headcount = (): Measure => ({ from: sql`stint JOIN part ON ${holdsLastDay}` });

export const starters = (): Measure => ({
  from: sql`stint JOIN part ON stint.first = stint.hire_date AND stint.first BETWEEN part.first AND part.last`,
  date: sql`stint.hire_date`,
});

export const leavers = (): Measure => ({
  from: sql`stint JOIN part ON stint.last = stint.end_date AND stint.last BETWEEN part.first AND part.last`,
  date: sql`stint.end_date`,
});

export const daysEmployed = (): Measure => ({
  from: sql`stint JOIN part ON ${sharesDays}`,
  amount: sql`${lastShared} - ${firstShared} + 1`,
});
