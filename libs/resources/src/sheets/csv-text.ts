import { defuseFormula, restoreFormula } from './formula.js';

/** A spreadsheet drops leading zeros, and shows twelve digits or more as `1.23E+11`. */
const FRAGILE_DIGITS = /^(?:0\d+|\d{12,})$/;
const GUARDED_DIGITS = /^="(\d+)"$/;

/** Writes text so that a spreadsheet shows it as it is. The only formula that this makes is quoted digits. */
export function toCsvText(text: string): string {
  return FRAGILE_DIGITS.test(text) ? `="${text}"` : defuseFormula(text);
}

/** Undoes `toCsvText`. */
export function fromCsvText(text: string): string {
  return text.startsWith('=') ? (GUARDED_DIGITS.exec(text)?.[1] ?? text) : restoreFormula(text);
}
