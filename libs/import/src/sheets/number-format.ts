import type { Cell } from './cell.js';
import { clockTime, serialToDate } from './serial-date.js';

/** Gives a stored number the meaning that its cell's format shows. */
export type NumberFormat = (value: number) => Cell;

export const plainNumber: NumberFormat = (value) => value;

/** Quoted text, an escaped character, a bracketed instruction, padding, or any single character. */
const TOKEN = /"[^"]*"|\\.|\[[^\]]*\]|[_*].|general|am\/pm|a\/p|e[+-]|./giu;
const CURRENCY = /(?:[A-Z]{1,2}\$|\p{Sc}|\b(?:[A-Z]{3}|TL)\b)/u;
const MAX_CODE_LENGTH = 255;

/** The formats that Excel names by number alone, as far as they are dates or times. */
export function builtInFormat(id: number): string {
  if (id === 46) return '[h]:mm:ss';
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || id === 45 || id === 47) return 'h:mm:ss';
  if ((id >= 14 && id <= 36 && (id < 23 || id > 26)) || (id >= 50 && id <= 58)) return 'yyyy-mm-dd';
  return 'General';
}

export function compileFormat(code: string, date1904: boolean): NumberFormat {
  const all = code.slice(0, MAX_CODE_LENGTH).match(TOKEN) ?? ['General'];
  const tokens = all.includes(';') ? all.slice(0, all.indexOf(';')) : all;
  const has = (pattern: RegExp): boolean => tokens.some((token) => pattern.test(token));
  const hasDigits = has(/^[#?]$/) || (has(/^0$/) && !has(/^s$/i));

  if (has(/^\[(?:h+|m+|s+)\]$/i)) return (value) => (value < 0 ? value : { time: clockTime(value) });
  if (has(/^[dmyhs]$/i) && !hasDigits) {
    const showsDay = has(/^[dy]$/i) || !has(/^[hs]$/i);
    return (value) => dateOrTime(value, date1904, showsDay);
  }

  const currency = CURRENCY.exec(tokens.map(literal).join(''))?.[0];
  const pads = tokens.filter((token) => token === '0').length > 1 && !has(/^(?:[.,%?]|e[+-])$/i);
  if (!pads) return currency ? (number) => ({ number, currency }) : plainNumber;
  return (number) => {
    const text = Number.isSafeInteger(number) && number >= 0 ? pad(number, tokens) : String(number);
    return text === String(number) ? number : { number, text };
  };
}

function dateOrTime(value: number, date1904: boolean, showsDay: boolean): Cell {
  if (value >= 0 && value < 1 && !(showsDay && date1904)) return { time: clockTime(value) };
  const date = serialToDate(value, date1904);
  return date === undefined ? value : { date };
}

/** The text that a token adds to the number. */
function literal(token: string): string {
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith('\\')) return token.slice(1);
  if (token.startsWith('[')) return /^\[\$([^\]-]*)/.exec(token)?.[1] ?? '';
  return token.length > 1 || '0#?.,@'.includes(token) ? '' : token;
}

/** Fills a pattern such as `00000` or `000-00-0000` from the right. */
function pad(value: number, tokens: string[]): string {
  const digits = [...String(value)];
  const first = tokens.findIndex((token) => token === '0' || token === '#');
  return tokens.reduceRight((text, token, at) => {
    if (token !== '0' && token !== '#') return literal(token) + text;
    const taken = at === first ? digits.join('') : digits.pop();
    return (taken || (token === '0' ? '0' : '')) + text;
  }, '');
}
