import { foldHeading } from '../../../core/src/internal.js';

const LANGUAGES = ['en', 'en-GB', 'tr', 'de', 'fr', 'es', 'it', 'nl'];
const DAY_MS = 86_400_000;

let months: Map<string, number> | undefined;
let weekdays: Map<string, number> | undefined;

/** 1 to 12 for `Aralık`, `JUN` or `März`. */
export function monthNumber(word: string): number | undefined {
  months ??= words('month', 12, 31 * DAY_MS);
  return months.get(foldHeading(word));
}

export function isWeekday(word: string): boolean {
  weekdays ??= words('weekday', 7, DAY_MS);
  return weekdays.has(foldHeading(word));
}

/** The names in every language, found by formatting moments from 1 January 1970 on, one step apart. */
function words(unit: 'month' | 'weekday', count: number, stepMs: number): Map<string, number> {
  const found = new Map<string, number>();
  for (const language of LANGUAGES) {
    for (const width of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { [unit]: width, timeZone: 'UTC' });
      for (let index = 0; index < count; index++)
        found.set(foldHeading(format.format(index * stepMs)), index + 1);
    }
  }
  return found;
}
