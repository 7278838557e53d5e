import { addDays, firstDayOf, lastDayOf, later, range, totalDays, yearOf } from '../days/dates.js';
import { entitlement } from '../policies/entitlement.js';
import type { Terms } from '../policies/terms.js';
import type { Account, Line } from './account.js';
import type { Deadline, Grant } from './allocation.js';

const YEARS_AHEAD = 3;

export interface GrantOptions {
  /** Grants the years up to this one early. */
  readonly through?: number;
  /** Gives this year and later ones the policy as it stands now, in place of the terms that they were granted on. */
  readonly renewFrom?: number;
}

export function postedTerms({ entries }: Account, year: number): Terms | undefined {
  return entries.findLast((entry) => entry.year === year && entry.terms)?.terms ?? undefined;
}

export function termsOf(account: Account, year: number, { renewFrom = Infinity }: GrantOptions = {}): Terms {
  return (year < renewFrom && postedTerms(account, year)) || account.terms;
}

export function lastBookableYear({ today, hireDate }: Account): number {
  return Math.max(yearOf(today) + YEARS_AHEAD, yearOf(hireDate));
}

/** The first day that the ledger covers. Nothing before it is granted or charged. */
export function openedOn(account: Account): string {
  if (account.opening) return account.opening.asOf;
  const thisYear = Math.max(yearOf(account.today), yearOf(account.hireDate));
  return firstDayOf(Math.min(thisYear, ...grantedYears(account)));
}

/** The grants and opening balance that the person is due. */
export function grantLines(account: Account, options: GrantOptions = {}): Line[] {
  const { today, hireDate, opening } = account;
  const start = openedOn(account);
  const early = [options.through ?? 0, ...grantedYears(account)].filter(
    (year) => year <= lastBookableYear(account),
  );
  const lastYear = Math.max(yearOf(today), yearOf(hireDate), yearOf(start), ...early);
  const grants = range(yearOf(start), lastYear).map((year): Line => {
    const terms = termsOf(account, year, options);
    const date = later(firstDayOf(year), hireDate);
    // An opening balance holds its year's grant, so only what has changed since is still due.
    const included = opening && date < start ? opening.includedGrant : 0;
    const days = entitlement(account, terms, year) - included;
    return { source: 'grant', year, date: later(date, start), days, terms };
  });
  return [...openingLines(account, options), ...grants];
}

/** What each year has to spend, and by when. */
export function grantsOf(account: Account, lines: readonly Line[], options: GrantOptions = {}): Grant[] {
  const credits = [...lines, ...account.entries.filter(({ source }) => source === 'adjustment')];
  return [...new Set(credits.map(({ year }) => year))]
    .sort((a, b) => a - b)
    .map((year) => ({
      year,
      days: totalDays(credits.filter((line) => line.year === year)),
      deadlines: deadlinesOf(account, year, termsOf(account, year, options)),
    }));
}

function grantedYears({ entries }: Account): number[] {
  return entries.filter(({ source }) => source === 'grant').map(({ year }) => year);
}

function openingLines(account: Account, options: GrantOptions): Line[] {
  if (!account.opening) return [];
  const { asOf, days, carriedOver } = account.opening;
  const line = (year: number, amount: number): Line => {
    return { source: 'opening', year, date: asOf, days: amount, terms: termsOf(account, year, options) };
  };
  // A balance as of 1 January is all left over from the year before.
  return [line(yearOf(asOf) - 1, carriedOver), line(yearOf(addDays(asOf, -1)), days - carriedOver)];
}

function deadlinesOf(account: Account, year: number, { carryOverLimit, carryOverUntil }: Terms): Deadline[] {
  const byPolicy = [
    ...(carryOverLimit === null ? [] : [{ date: lastDayOf(year), keep: carryOverLimit }]),
    ...(carryOverUntil === null ? [] : [{ date: `${year + 1}-${carryOverUntil}`, keep: 0 }]),
  ];
  return byPolicy.flatMap(({ date, keep }) => {
    const notice = account.notices.find((each) => each.year === year && each.deadline === date);
    const lastDay = notice?.lastDay ?? date;
    // A leaver's last days are settled with them; they do not lapse.
    if (account.endDate !== null && account.endDate <= lastDay) return [];
    return [
      {
        date,
        keep,
        noticed: notice !== undefined,
        lastDay: notice || date >= account.today ? lastDay : null,
      },
    ];
  });
}
