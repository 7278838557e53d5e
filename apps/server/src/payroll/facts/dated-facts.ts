import { addDays, ALWAYS } from '../../leave/days/dates.js';
import { arrangementOn, isEmployedOn } from '../../leave/days/schedule.js';
import type { LeaveFacts, PersonalCalendar } from '../../leave/ledger/facts.js';
import { absentHalves, payoutParts } from '../../leave/reports/payroll-rows.js';
import { type Term, termOn } from '../../people/terms/history.js';
import { type AbsenceFact, type Facts, termKinds } from './facts.js';

type Fact = [key: string, value: unknown];

/** What the app holds on a person. */
export interface Sources {
  readonly calendar: PersonalCalendar;
  /** With the ledger, for someone who has or had an end date. */
  readonly leaver?: LeaveFacts;
  readonly terms: readonly Term[];
  readonly unpaidTypes: ReadonlySet<string>;
}

/** What has happened to a person at one office, from the beginning up to a day. */
export function datedFacts(sources: Sources, officeId: string, to: string): Facts {
  const { leaver } = sources;
  const payouts = (leaver ? payoutParts(leaver, ALWAYS, to) : [])
    .filter((part) => part.officeId === officeId)
    .map(({ endDate, days }): Fact => [`payout ${endDate}`, days]);
  const facts = [...employment(sources, officeId, to), ...absences(sources, officeId, to), ...payouts];
  return new Map(facts.map(([key, value]) => [key, JSON.stringify(value)]));
}

/** A starter's and a leaver's value says whether they only move between offices. */
function* employment(
  { calendar: { schedule }, terms }: Sources,
  officeId: string,
  to: string,
): Generator<Fact> {
  const turningDays = [
    ...schedule.periods.flatMap(({ hireDate, endDate }) => [
      hireDate,
      endDate && endDate <= to && addDays(endDate, 1),
    ]),
    ...schedule.arrangements.map(({ from }) => from),
    ...terms.map(({ effectiveOn }) => effectiveOn),
  ].filter((day): day is string => typeof day === 'string' && day <= addDays(to, 1));

  let held: Record<string, unknown> | undefined;
  for (const day of [...new Set(turningDays)].sort()) {
    const { workWeek, officeId: placedAt } = arrangementOn(schedule, day);
    if (!isEmployedOn(schedule, day) || placedAt !== officeId) {
      if (held) yield [`leaver ${addDays(day, -1)}`, isEmployedOn(schedule, day)];
      held = undefined;
    } else if (day <= to) {
      const dayBefore = addDays(day, -1);
      if (!held) yield [`starter ${day}`, isEmployedOn(schedule, dayBefore)];
      const { jobTitle, department, salary } = termOn(terms, day);
      const now = { jobTitle, department, workWeek, salary: salary?.unmask() ?? null };
      for (const kind of termKinds)
        if (JSON.stringify(now[kind]) !== JSON.stringify(held?.[kind] ?? null))
          yield [`${kind} ${day}`, now[kind]];
      held = now;
    }
  }
}

function* absences({ calendar, unpaidTypes }: Sources, officeId: string, to: string): Generator<Fact> {
  for (const { date, half, absence, worked, ...place } of absentHalves(calendar, ALWAYS, to)) {
    const value: AbsenceFact = [
      absence.type,
      !unpaidTypes.has(absence.type) && !place.pastPay,
      worked,
      absence.sickness,
    ];
    if (place.officeId === officeId) yield [`absence ${date} ${half}`, value];
  }
}
