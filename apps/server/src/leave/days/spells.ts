import type { Period } from '../api.js';
import type { Absence } from './absence.js';
import { countDays, covers, workingHalfDays } from './count-days.js';
import { addDays, byDate, daysBetween } from './dates.js';
import type { Schedule } from './schedule.js';

/** No weekend and holidays together are longer, so a wider gap need not be searched for working time. */
const LONGEST_BREAK = 21;

/** Absences with no working time between them. */
export interface Spell extends Period {
  readonly absences: Absence[];
}

export function spellsOf(absences: readonly Absence[], schedule: Schedule): Spell[] {
  const spells: Spell[] = [];
  const byStart = absences.toSorted(
    (a, b) => byDate(a.startDate, b.startDate) || Number(a.startsAtNoon) - Number(b.startsAtNoon),
  );
  for (const absence of byStart) {
    const { startDate, endDate, startsAtNoon, endsAtNoon } = absence;
    const spell = spells.at(-1);
    if (!spell || !adjoins(spell, absence, schedule)) {
      spells.push({ startDate, endDate, startsAtNoon, endsAtNoon, absences: [absence] });
      continue;
    }
    spell.absences.push(absence);
    if (endDate > spell.endDate || (endDate === spell.endDate && !endsAtNoon))
      Object.assign(spell, { endDate, endsAtNoon });
  }
  return spells;
}

/** For each leave, by id, the working days of it and all adjoining leave. Sickness neither adds nor removes any. */
export function spellDaysOf(absences: readonly Absence[], schedule: Schedule): Map<string, number> {
  const spells = spellsOf(
    absences.filter(({ sickness }) => !sickness),
    schedule,
  );
  const daysById = new Map<string, number>();
  for (const spell of spells) {
    const days = countDays(spell, schedule);
    for (const { id } of spell.absences) daysById.set(id, days);
  }
  return daysById;
}

/** For each sickness whose pay is limited, by id, the last paid day. Reports that adjoin count from the first. */
export function payEndsOf(absences: readonly Absence[], schedule: Schedule): Map<string, string> {
  const limited = absences.filter(({ paidWeeks, pending }) => paidWeeks != null && !pending);
  return new Map(
    spellsOf(limited, schedule).flatMap((spell) =>
      spell.absences.map(
        ({ id, paidWeeks }) => [id, addDays(spell.startDate, Number(paidWeeks) * 7 - 1)] as const,
      ),
    ),
  );
}

function adjoins(first: Period, next: Period, schedule: Schedule): boolean {
  if (next.startDate <= first.endDate) return true;
  if (daysBetween(first.endDate, next.startDate) > LONGEST_BREAK) return false;
  const gap = { startDate: first.endDate, endDate: next.startDate, startsAtNoon: false, endsAtNoon: false };
  return workingHalfDays(gap, schedule).every((halfDay) => covers(first, halfDay) || covers(next, halfDay));
}
