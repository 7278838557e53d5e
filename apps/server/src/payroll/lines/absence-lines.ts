import type { Period } from '../../leave/api.js';
import { adjoins } from '../../leave/reports/payroll-rows.js';
import type { AbsenceFact } from '../facts/facts.js';
import type { Line } from './line.js';

interface Run extends Period {
  days: number;
  readonly type: string;
  readonly paid: boolean;
  readonly sickness: boolean;
}

/** Joins half days into stretches of one type, none of which crosses the end of a month. */
export function absenceLines(
  halves: readonly (readonly [key: string, value: string])[],
  withdrawn: boolean,
): Line[] {
  const inOrder = halves
    .map(([key, value]) => {
      const [, date = '', half] = key.split(' ');
      return { date, isMorning: half === 'morning', fact: JSON.parse(value) as AbsenceFact };
    })
    .sort((a, b) => a.date.localeCompare(b.date) || Number(b.isMorning) - Number(a.isMorning));

  const runs: Run[] = [];
  for (const { date, isMorning, fact } of inOrder) {
    const [type, paid, worked, sickness] = fact;
    const end = { endDate: date, endsAtNoon: isMorning };
    let run = runs.at(-1);
    const isSame = run?.type === type && run.paid === paid && run.endDate.slice(0, 7) === date.slice(0, 7);
    if (!run || !isSame || !adjoins(run, { date, half: isMorning ? 'morning' : 'afternoon' })) {
      run = { type, paid, sickness, startDate: date, startsAtNoon: !isMorning, ...end, days: 0 };
      runs.push(run);
    }
    Object.assign(run, end);
    if (worked) run.days += withdrawn ? -0.5 : 0.5;
  }
  // Sickness matters to payroll on days off too, since its limits run in calendar days.
  return runs.flatMap(({ sickness, ...run }): Line[] =>
    run.days !== 0 || sickness ? [{ kind: 'absence', withdrawn, ...run }] : [],
  );
}
