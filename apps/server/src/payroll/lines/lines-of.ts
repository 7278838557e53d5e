import { roundDays } from '../../leave/days/dates.js';
import {
  dateOf,
  type FactChange,
  type Facts,
  kindOf,
  latestKey,
  type TermKind,
  termKinds,
} from '../facts/facts.js';
import { absenceLines } from './absence-lines.js';
import { ibanIn, type Line, personIn, termIn } from './line.js';

/** Puts one person's changes into the lines that HR and payroll read. */
export function linesOf(before: Facts, changes: readonly FactChange[], firstDay: string): Line[] {
  const halves = changes.filter(([key]) => kindOf(key) === 'absence');
  const removed = halves.flatMap(([key]) => (before.has(key) ? [[key, before.get(key)!] as const] : []));
  const added = halves.flatMap(([key, value]) => (value === null ? [] : [[key, value] as const]));
  const lines = [
    ...withTermsJoined(changes.flatMap(([key, value]) => lineOf(key, before.get(key), value) ?? [])),
    ...absenceLines(removed, true),
    ...absenceLines(added, false),
  ];
  return lines
    .map((line) => ({ withdrawn: false, ...line, correction: (line.startDate ?? firstDay) < firstDay }))
    .sort((a, b) => (a.startDate ?? '').localeCompare(b.startDate ?? ''));
}

/** The terms and the account of a person at the end of the facts, or on their last day. */
export function payLine(facts: Facts): Line {
  const start = dateOf(latestKey(facts, 'starter')!)!;
  const terms = termKinds.map((kind) => {
    const key = latestKey(facts, kind);
    return key && dateOf(key)! >= start ? termIn(kind, facts.get(key)!) : {};
  });
  return Object.assign({ kind: 'pay', iban: ibanIn(facts.get('iban')) } as const, ...terms) as Line;
}

function lineOf(key: string, old: string | undefined, value: string | null): Line | undefined {
  const kind = kindOf(key);
  const json = value ?? old!;
  const dated = { startDate: dateOf(key), withdrawn: value === null };
  switch (kind) {
    case 'absence':
      return undefined;
    case 'starter':
    case 'leaver':
      return { kind, ...dated, transfer: json === 'true' };
    case 'payout':
      return { kind, ...dated, days: roundDays(Number(value ?? 0) - Number(old ?? 0)) };
    case 'iban':
      return old === undefined && json === 'null' ? undefined : { kind: 'bank', iban: ibanIn(json) };
    case 'person':
      return old === undefined ? undefined : { kind, formerly: personIn(old).join(', ') };
    default:
      return { kind: 'terms', ...dated, ...termIn(kind satisfies TermKind, json) };
  }
}

/** Terms that change on one day share a line. */
function withTermsJoined(lines: readonly Line[]): Line[] {
  const joined = new Map<unknown, Line>();
  for (const line of lines) {
    const key = line.kind === 'terms' ? `${line.startDate} ${line.withdrawn}` : line;
    joined.set(key, { ...joined.get(key), ...line });
  }
  return [...joined.values()];
}
