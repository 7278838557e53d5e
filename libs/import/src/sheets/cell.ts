/** A number whose format says more than its value: zeros in front of it, or a currency. */
export interface FormattedNumber {
  number: number;
  /** What the cell shows, where the format pads it: `06100`. */
  text?: string;
  /** The currency sign or code that the cell shows. */
  currency?: string;
}

/**
 * One cell as the file holds it. A `date` is a wall clock reading such as `2021-01-01T00:00:00`, a `time` is a
 * time of day or a duration, and an `error` is a formula's failure such as `#N/A`. CSV has only strings.
 */
export type Cell =
  | string
  | number
  | boolean
  | null
  | FormattedNumber
  | { date: string }
  | { time: string }
  | { error: string };

/** Stands for a formula that was saved without its result. */
export const NOT_CALCULATED = '#NOT_CALCULATED';

export function isNumberCell(cell: Cell): cell is number | FormattedNumber {
  return typeof cell === 'number' || (typeof cell === 'object' && cell !== null && 'number' in cell);
}

/** `A` for 0, `AA` for 26. */
export function columnLetter(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetter(Math.floor(index / 26) - 1) + letter;
}
