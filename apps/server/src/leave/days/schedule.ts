import type { DayPart } from '../api.js';

/** Where and when a person works. */
export interface Arrangement {
  readonly officeId: string;
  readonly workWeek: readonly string[];
  /** Their working days as a share of the office's. */
  readonly share: number;
}

/** An arrangement that has been replaced. It held up to the day before `until`. */
export interface PastArrangement extends Arrangement {
  readonly until: string;
  /** What their policy then gave, for the year in which it was replaced. */
  readonly daysPerYear: number;
}

export interface Holiday {
  readonly part: DayPart;
  readonly name: string;
}

/** All that decides which half days a person works. */
export interface Schedule {
  readonly current: Arrangement;
  /** Oldest first. */
  readonly past: readonly PastArrangement[];
  /** By office, then by date. */
  readonly holidays: ReadonlyMap<string, ReadonlyMap<string, Holiday>>;
}

export function arrangementOn({ current, past }: Schedule, date: string): Arrangement {
  return past.find(({ until }) => date < until) ?? current;
}

export function holidayOn(schedule: Schedule, date: string): Holiday | undefined {
  return schedule.holidays.get(arrangementOn(schedule, date).officeId)?.get(date);
}
