import type { StatementLine } from '../api.js';
import { earlier, later } from '../days/dates.js';
import type { Account, Entry } from './account.js';
import { figureOf, reserved } from './balance.js';

/** The entries behind each number of a balance, by date. The days of one request that were posted together are one line. */
export function statement(account: Account, on: string): StatementLine[] {
  const lines = [
    ...account.entries.flatMap((entry) => lineOf(entry, on) ?? []),
    ...reserved(account, on).map(({ requestId, date, days }): StatementLine => {
      return { figure: 'pending', kind: 'reservation', requestId, from: date, to: date, days: -days };
    }),
  ];
  const merged = new Map<unknown, StatementLine>();
  for (const line of lines) {
    const { from, to, days, ...shared } = line;
    const key = line.requestId ? JSON.stringify(shared) : line;
    const sofar = merged.get(key);
    merged.set(
      key,
      sofar
        ? { ...sofar, from: earlier(sofar.from, from), to: later(sofar.to, to), days: sofar.days + days }
        : line,
    );
  }
  return [...merged.values()].sort((a, b) => a.from.localeCompare(b.from));
}

function lineOf(entry: Entry, on: string): StatementLine | undefined {
  const { source, reversal, date, days, year, cause, postedOn, postedBy } = entry;
  const figure = figureOf(entry, on);
  return (
    figure && {
      figure,
      kind: reversal ? 'reversal' : source,
      reverses: reversal ? source : undefined,
      from: date,
      to: date,
      days,
      year,
      requestId: entry.requestId ?? undefined,
      policy: entry.terms?.policy ?? undefined,
      cause,
      reason: entry.reason ?? undefined,
      postedOn,
      postedBy,
    }
  );
}
