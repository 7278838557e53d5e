import type { EmploymentPeriod } from '../../people/terms/periods.js';
import { type Absence, halfDaysTaken } from '../days/absence.js';
import { addDays, roundDays, totalDays } from '../days/dates.js';
import { periodOn } from '../days/schedule.js';
import type { LeaveYears } from '../policies/leave-years.js';
import { allocate, type Deadline, type Demand, type Lapse } from './allocation.js';
import { deadlinesOf } from './deadlines.js';
import type { LeaveFacts, Line } from './facts.js';
import { grantLines } from './grants.js';
import { leaveYearsOf, openedOn } from './years.js';

export interface Spending {
  /** Every line that the facts call for, adjustments included. */
  readonly lines: Line[];
  readonly deadlines: (Deadline & { year: number })[];
  /** What is left unspent at each deadline, whether that is past or still to come. */
  readonly lapses: Lapse[];
  /** The days that no valid grant covers. */
  readonly overdraft: number;
}

export interface SpendOptions {
  /** Counts the grants of the years up to this one, even if they are not due yet. */
  readonly through?: number;
  /** Days to charge on top of the absences. */
  readonly extra?: Demand;
}

/** How the grants would be spent if these absences were all in force. */
export function spend(facts: LeaveFacts, absences: readonly Absence[], options: SpendOptions = {}): Spending {
  const { schedule, entries, today } = facts;
  const years = leaveYearsOf(facts);
  const adjustments = entries.filter(({ source }) => source === 'adjustment');
  const allCredits = [...grantLines(facts, years, options.through), ...adjustments];
  const allDemands = [...demandsOf(facts, absences, years), ...(options.extra ? [options.extra] : [])];

  // A leaver's balance is paid out, so each period of employment is spent by itself.
  const periods = schedule.periods.map((period, index): Spending => {
    const within = ({ date }: { date: string }): boolean => periodOn(schedule, date) === period;
    const credits = allCredits.filter(within);
    const grants = totalsByYear(credits).map((grant) => {
      return { ...grant, deadlines: deadlinesOf(facts, years, grant.year, period) };
    });
    const { charges, lapses, overdraft } = allocate(grants, allDemands.filter(within));
    const lines = [
      ...credits,
      ...charges.map(({ requestId, year, date, days }): Line => ({
        source: 'use',
        year,
        date,
        requestId,
        days: -days,
      })),
      ...lapses.filter(({ noticed, lastDay }) => noticed && lastDay < today).map(expiryOf),
    ];
    const deadlines = grants.flatMap(({ year, deadlines }) => deadlines.map((each) => ({ ...each, year })));
    return {
      lines: [...lines, ...closing(lines, schedule.periods[index + 1])],
      deadlines,
      lapses,
      overdraft,
    };
  });
  return {
    lines: periods.flatMap(({ lines }) => lines),
    deadlines: periods.flatMap(({ deadlines }) => deadlines),
    lapses: periods.flatMap(({ lapses }) => lapses),
    overdraft: roundDays(periods.reduce((sum, { overdraft }) => sum + overdraft, 0)),
  };
}

export function inForce({ absences }: Pick<LeaveFacts, 'absences'>): Absence[] {
  return absences.filter(({ pending }) => !pending);
}

/** What these absences take from the balance, day by day. */
export function demandsOf(facts: LeaveFacts, absences: readonly Absence[], years: LeaveYears): Demand[] {
  const start = openedOn(facts, years);
  const demands: Demand[] = [];
  for (const absence of absences.filter(({ usesBalance, endDate }) => usesBalance && endDate >= start)) {
    const daysByDate = new Map<string, number>();
    for (const { date } of halfDaysTaken(absence, absences, facts.schedule))
      if (date >= start) daysByDate.set(date, (daysByDate.get(date) ?? 0) + 0.5);
    for (const [date, days] of daysByDate)
      demands.push({ requestId: absence.id, date, year: years.of(date), days });
  }
  return demands;
}

/** The days that are left when a period of employment ends. Below zero, the person took more than they earned. */
export function payoutOf(facts: LeaveFacts, period: EmploymentPeriod, lastDay: string): number {
  const { lines } = spend(facts, inForce(facts), { through: leaveYearsOf(facts).of(lastDay) });
  return totalDays(
    lines.filter(({ source, date }) => source !== 'payout' && periodOn(facts.schedule, date) === period),
  );
}

function totalsByYear(lines: readonly Line[]): { year: number; days: number }[] {
  return [...new Set(lines.map(({ year }) => year))]
    .sort((a, b) => a - b)
    .map((year) => ({ year, days: totalDays(lines.filter((line) => line.year === year)) }));
}

function expiryOf({ year, lastDay, days }: Lapse): Line {
  return { source: 'expiry', year, date: addDays(lastDay, 1), days: -days };
}

/** A leaver's final balance stays in view until they are hired again, and the new period starts from nothing. */
function closing(lines: readonly Line[], next?: EmploymentPeriod): Line[] {
  if (!next) return [];
  return totalsByYear(lines).map(({ year, days }) => ({
    source: 'payout',
    year,
    date: next.hireDate,
    days: -days,
  }));
}
