import type { DateOrder, DecimalMark } from '../api.js';

/** What one value shows about a convention: a side, `either` if it can be read both ways, or nothing. */
export type Evidence<T> = T | 'either' | undefined;

/** One choice that holds for a whole file, and where it came from. */
export interface Convention<T> {
  value: T;
  /**
   * In a `mixed` file both sides occur, and an `unclear` one gives reason to doubt the locale. In both the locale
   * decides, but values that could be either are refused. `dots` is for dates only.
   */
  source: 'option' | 'file' | 'dots' | 'locale' | 'mixed' | 'unclear';
  /** Whether any value would have been read differently under the other choice. */
  mattered: boolean;
}

export interface Conventions {
  dateOrder: Convention<DateOrder>;
  decimalMark: Convention<DecimalMark>;
  /** Two-digit years are read into the hundred years that end with this one. */
  lastYear: number;
  timeZone: string;
}

export function settle<T>(seen: Set<Evidence<T>>, option: T | undefined, ofLocale: T): Convention<T> {
  const mattered = seen.has('either');
  const sides = [...seen].filter(
    (evidence): evidence is T => evidence !== undefined && evidence !== 'either',
  );
  if (option !== undefined) return { value: option, source: 'option', mattered };
  if (sides.length > 1) return { value: ofLocale, source: 'mixed', mattered: true };
  if (sides.length === 1) return { value: sides[0]!, source: 'file', mattered };
  return { value: ofLocale, source: 'locale', mattered };
}

export function localDecimalMark(locale: string): DecimalMark {
  return new Intl.NumberFormat(locale).format(0.5).includes(',') ? ',' : '.';
}

/** Countries that put the year first say nothing about `05/12/2026`; most of the world reads it day first. */
export function localDateOrder(locale: string): DateOrder {
  const parts = new Intl.DateTimeFormat(locale, { timeZone: 'UTC' }).formatToParts(0);
  return parts[0]?.type === 'month' ? 'mdy' : 'dmy';
}
