import type { BalanceJson, Figure } from '../api.js';
import type { Absence } from '../days/absence.js';
import { addDays, firstDayOf, lastDayOf, later, totalDays, yearOf } from '../days/dates.js';
import { type Account, type Line, withAbsence, withoutAbsence } from './account.js';
import type { Demand } from './allocation.js';
import { demandsOf, settle, spend } from './settlement.js';

const WARNING_DAYS = 183;

/** The number in the breakdown that an entry counts towards. Entries of later years count towards none. */
export function figureOf({ source, date }: Line, on: string): Figure | undefined {
  if (date > lastDayOf(yearOf(on))) return undefined;
  if (date > on) return source === 'use' ? 'booked' : 'upcoming';
  if (date < firstDayOf(yearOf(on))) return 'broughtForward';
  const bySource = {
    opening: 'broughtForward',
    grant: 'granted',
    adjustment: 'adjusted',
    use: 'taken',
    expiry: 'expired',
  } as const;
  return bySource[source];
}

/** The half days that undecided requests reserve, up to the end of the year. */
export function reserved(account: Account, on: string): Demand[] {
  const pending = new Set(account.absences.filter((absence) => absence.pending).map(({ id }) => id));
  if (pending.size === 0) return [];
  return demandsOf(account, account.absences).filter(
    ({ requestId, date }) => pending.has(requestId) && yearOf(date) <= yearOf(on),
  );
}

/** The balance at the end of a day, and how it came about. */
export function balanceOn(account: Account, on: string): BalanceJson {
  const sum = (figure: Figure): number =>
    totalDays(account.entries.filter((entry) => figureOf(entry, on) === figure));
  const spent = (figure: Figure): number => 0 - sum(figure);
  const balance = totalDays(account.entries.filter(({ date }) => date <= on));
  const pending = totalDays(reserved(account, on));
  const through = yearOf(on);
  const inForce = account.absences.filter((absence) => !absence.pending);
  const unposted = settle(account, { through }).filter(
    ({ source, year }) => source === 'grant' && year <= through,
  );
  const horizon = later(lastDayOf(through), addDays(on, WARNING_DAYS));
  return {
    on,
    balance,
    pending,
    available: balance + sum('upcoming') + sum('booked') - pending,
    broughtForward: sum('broughtForward'),
    granted: sum('granted'),
    adjusted: sum('adjusted'),
    taken: spent('taken'),
    expired: spent('expired'),
    booked: spent('booked'),
    upcoming: sum('upcoming'),
    notYetGranted: totalDays(unposted),
    expiring: spend(account, inForce)
      .lapses.filter(({ lastDay }) => lastDay >= account.today && lastDay <= horizon)
      .map(({ year, days, lastDay, noticed }) => ({ year, days, lastDay, noticed })),
  };
}

/** What could still be booked from a date to the end of its year, if every pending request were approved. */
export function outlook(account: Account, date: string): { available: number; expiring: number } {
  const through = yearOf(date);
  const { credits, charges, lapses } = spend(account, account.absences, { through });
  const inTime = (line: { date: string }): boolean => yearOf(line.date) <= through;
  const adjustments = account.entries.filter(({ source }) => source === 'adjustment');
  const lapsed = lapses.filter(({ lastDay }) => lastDay < date);
  const gone = totalDays([...charges.filter(inTime), ...lapsed]);
  return {
    available: totalDays([...credits, ...adjustments].filter(inTime)) - gone,
    expiring: totalDays(lapsed.filter(({ lastDay }) => lastDay >= account.today)),
  };
}

/** The days by which the absence would overdraw the balance, beside the other absences of the account. */
export function shortfall(account: Account, absence: Absence): number {
  const options = { through: yearOf(absence.endDate) };
  const overdraft = (variant: Account): number => spend(variant, variant.absences, options).overdraft;
  return overdraft(withAbsence(account, absence)) - overdraft(withoutAbsence(account, absence.id));
}
