import { isDeepStrictEqual } from 'node:util';
import { type Absence, halfDaysTaken } from '../days/absence.js';
import { addDays, yearOf } from '../days/dates.js';
import type { Account, Line, Posting } from './account.js';
import { allocate, type Allocation, type Demand } from './allocation.js';
import { grantLines, type GrantOptions, grantsOf, openedOn, postedTerms } from './grants.js';

/**
 * What must be posted for the ledger to agree with the facts. Every grant, use, reversal and expiry comes from
 * here, which is why the order of events does not matter and why settling twice posts nothing.
 */
export function settle(account: Account, options: GrantOptions = {}): Posting[] {
  const inForce = account.absences.filter(({ pending }) => !pending);
  const { credits, charges, lapses } = spend(account, inForce, options);
  const uses = charges.map((charge): Line => ({ ...charge, source: 'use', days: -charge.days }));
  const expiries = lapses
    .filter(({ noticed, lastDay }) => noticed && lastDay < account.today)
    .map(({ year, lastDay, days }): Line => ({
      source: 'expiry',
      year,
      date: addDays(lastDay, 1),
      days: -days,
    }));
  return difference(account, [...credits, ...uses, ...expiries]);
}

/** How the grants would be spent if these absences were all in force. */
export function spend(
  account: Account,
  absences: readonly Absence[],
  options: GrantOptions = {},
): Allocation & { credits: Line[] } {
  const demands = demandsOf(account, absences);
  const through = demands.reduce((year, { date }) => Math.max(year, yearOf(date)), options.through ?? 0);
  const credits = grantLines(account, { ...options, through });
  return { credits, ...allocate(grantsOf(account, credits, options), demands) };
}

/** The half days that these absences take from the balance. */
export function demandsOf(account: Account, absences: readonly Absence[]): Demand[] {
  const start = openedOn(account);
  return absences
    .filter(({ usesBalance, endDate }) => usesBalance && endDate >= start)
    .flatMap((absence) =>
      halfDaysTaken(absence, absences, account.schedule)
        .filter(({ date }) => date >= start)
        .map(({ date }) => ({ requestId: absence.id, date, days: 0.5 })),
    );
}

function difference(account: Account, due: readonly Line[]): Posting[] {
  const slots = new Map<string, { line: Line; due: number; posted: number }>();
  const add = (line: Line, side: 'due' | 'posted'): void => {
    const key = `${line.source} ${line.year} ${line.date} ${line.requestId ?? ''}`;
    const slot = slots.get(key) ?? {
      line: side === 'due' ? line : { ...line, terms: null },
      due: 0,
      posted: 0,
    };
    slot[side] += line.days;
    slots.set(key, slot);
  };
  for (const line of due) add(line, 'due');
  for (const entry of account.entries) if (entry.source !== 'adjustment') add(entry, 'posted');

  return [...slots.values()].flatMap(({ line, due, posted }) => {
    const { source, year, date, requestId, terms } = line;
    const days = due - posted;
    const reversal = days * posted < 0;
    return days !== 0 || hasNewTerms(account, line)
      ? [{ source, year, date, requestId, terms, days, reversal }]
      : [];
  });
}

/** New terms are posted even when the days stay the same, as they may move a deadline. */
function hasNewTerms(account: Account, { source, year, terms }: Line): boolean {
  const posted = source === 'grant' && terms && postedTerms(account, year);
  return Boolean(posted) && !isDeepStrictEqual(posted, terms);
}
