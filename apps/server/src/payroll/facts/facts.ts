// All that an office's payroll has to know of a person is a set of small facts. A hand-over is the difference between
// the facts as they are and as they were handed over, so each change is in exactly one, whenever it was entered.

export const termKinds = ['jobTitle', 'department', 'workWeek', 'salary'] as const;
export type TermKind = (typeof termKinds)[number];

export type FactKind = TermKind | 'starter' | 'leaver' | 'payout' | 'absence' | 'iban' | 'person';

/** Values as JSON text, by keys such as `iban`, `salary 2027-03-01` and `absence 2027-03-04 morning`. */
export type Facts = ReadonlyMap<string, string>;

/** A fact's new value, or null where it no longer holds. */
export type FactChange = readonly [key: string, value: string | null];

/** What one hand-over adds to the facts. */
export interface Update {
  /** What payroll is taken to know already, as all that came before an office's first hand-over. */
  readonly known: readonly FactChange[];
  readonly changes: readonly FactChange[];
}

/** The value of a half day of absence. */
export type AbsenceFact = [type: string, paid: boolean, worked: boolean, sickness: boolean];

export function kindOf(key: string): FactKind {
  return key.split(' ', 1)[0] as FactKind;
}

/** Bank details and names have no date. */
export function dateOf(key: string): string | undefined {
  return key.split(' ', 2)[1];
}

export function withChanges(facts: Facts, changes: readonly FactChange[]): Facts {
  const result = new Map(facts);
  for (const [key, value] of changes) {
    if (value === null) result.delete(key);
    else result.set(key, value);
  }
  return result;
}

export function replay(updates: readonly Update[]): Facts {
  return withChanges(
    new Map(),
    updates.flatMap(({ known, changes }) => [...known, ...changes]),
  );
}

/** The last key of a kind. Keys of one kind sort by date. */
export function latestKey(facts: Facts, kind: FactKind): string | undefined {
  return [...facts.keys()]
    .filter((key) => key.startsWith(`${kind} `))
    .sort()
    .at(-1);
}

/** Whether the facts, which end with a month, have the person at the office on or after its first day. */
export function isEmployedSince(facts: Facts, firstDay: string): boolean {
  const [start, end] = (['starter', 'leaver'] as const).map((kind) => dateOf(latestKey(facts, kind) ?? ''));
  return start !== undefined && (end === undefined || end < start || end >= firstDay);
}
