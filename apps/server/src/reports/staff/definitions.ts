import type { Sql } from 'keelson/core';
import type { FigureJson } from '../api.js';
import { booked, holdings, sickDays, untaken, workingDays } from './leave-measures.js';
import { daysEmployed, headcount, leavers, type Setting, starters } from './measures.js';
import type { StaffGrouping } from './question.js';
import { WorkingTime } from './working-time.js';

export const measures = {
  headcount,
  starters,
  leavers,
  daysEmployed,
  workingDays,
  sickDays,
  untaken,
  booked,
};
export type MeasureName = keyof typeof measures;

/** The sums of one row of a report, and the days that the row covers. */
export type Sums = Record<MeasureName | 'days', number>;

interface Figure {
  readonly unit: FigureJson['unit'];
  /** The measures that it is made of. Its records are those of the first. */
  readonly of: readonly [MeasureName, ...MeasureName[]];
  /** What the first measure is divided by. */
  readonly per?: (sums: Sums) => number;
}

const averageHeadcount = (sums: Sums): number => sums.daysEmployed / sums.days;

const figureList = {
  headcount: { unit: 'count', of: ['headcount'] },
  starters: { unit: 'count', of: ['starters'] },
  leavers: { unit: 'count', of: ['leavers'] },
  averageHeadcount: { unit: 'number', of: ['daysEmployed'], per: (sums) => sums.days },
  turnover: { unit: 'percent', of: ['leavers', 'daysEmployed'], per: averageHeadcount },
  sickDays: { unit: 'number', of: ['sickDays'] },
  workingDays: { unit: 'number', of: ['workingDays'] },
  absenceRate: { unit: 'percent', of: ['sickDays', 'workingDays'], per: (sums) => sums.workingDays },
  untaken: { unit: 'number', of: ['untaken'] },
  booked: { unit: 'number', of: ['booked'] },
  untakenPerPerson: { unit: 'number', of: ['untaken', 'headcount'], per: (sums) => sums.headcount },
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof figureList;
export const figures: Record<FigureName, Figure> = figureList;

export interface StaffReport {
  readonly figures: readonly [FigureName, ...FigureName[]];
  readonly charts: FigureName[][];
  readonly by: readonly StaffGrouping[];
  /** Its figures hold on one day, and do not add up over a period. */
  readonly oneDay?: boolean;
  /** What the actor must know of a person, beyond their record, for the person to be counted. */
  readonly needs?: 'balance' | 'absences';
  /** What its measures read besides the stints, for a `WITH`. */
  readonly tables?: (setting: Setting) => Sql;
}

const by = ['month', 'office', 'department'] as const;

export const staffReports = new Map<string, StaffReport>(
  Object.entries({
    headcount: { figures: ['headcount'], charts: [['headcount']], by, oneDay: true },
    'starters-and-leavers': { figures: ['starters', 'leavers'], charts: [['starters', 'leavers']], by },
    turnover: { figures: ['turnover', 'leavers', 'averageHeadcount'], charts: [['turnover']], by },
    sickness: {
      figures: ['sickDays', 'absenceRate', 'workingDays'],
      charts: [['sickDays'], ['absenceRate']],
      by,
      needs: 'absences',
      tables: ({ question }) => new WorkingTime(question).tables,
    },
    'untaken-leave': {
      figures: ['untaken', 'booked', 'untakenPerPerson', 'headcount'],
      charts: [['untaken', 'booked']],
      by: ['office', 'department'],
      oneDay: true,
      needs: 'balance',
      tables: holdings,
    },
  } satisfies Record<string, StaffReport>),
);

export function valueOf(name: FigureName, sums: Sums): number | null {
  const { unit, of, per } = figures[name];
  const divisor = per?.(sums) ?? 1;
  if (divisor === 0) return null;
  return Math.round((sums[of[0]] / divisor) * (unit === 'percent' ? 100 : 1) * 100) / 100;
}
