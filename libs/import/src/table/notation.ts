import type { DateOrder, DecimalMark } from '../api.js';

/** How a heading says that its values are written, as in `Hire date (DD/MM/YYYY)` or `Salary (0,00)`. */
export interface Notation {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

const PATTERNS = { dmy: 'DD/MM/YYYY', mdy: 'MM/DD/YYYY', ymd: 'YY/MM/DD', '.': '0.00', ',': '0,00' };
const IN_BRACKETS = /^(.*\S) ?\(([^()]{4,10})\)$/;
/** With the letters of English, Turkish and German. A year of four digits in front needs no order. */
const NOTATIONS: [RegExp, Notation][] = [
  [/^(?:dd?|gg|tt)[./-](?:mm?|aa)[./-](?:yy|jj){1,2}$/i, { dateOrder: 'dmy' }],
  [/^mm?[./-]dd?[./-](?:yy){1,2}$/i, { dateOrder: 'mdy' }],
  [/^yy[./-]mm[./-]dd$/i, { dateOrder: 'ymd' }],
  [/^yyyy[./-]mm[./-]dd$/i, {}],
  [/^0\.00$/, { decimalMark: '.' }],
  [/^0,00$/, { decimalMark: ',' }],
];

export function splitNotation(text: string): Notation & { heading: string } {
  const [, heading = text, pattern = ''] = IN_BRACKETS.exec(text) ?? [];
  const notation = NOTATIONS.find(([shape]) => shape.test(pattern))?.[1];
  return notation ? { ...notation, heading } : { heading: text };
}

export function withNotation(text: string, convention: DateOrder | DecimalMark): string {
  return `${splitNotation(text).heading} (${PATTERNS[convention]})`;
}
