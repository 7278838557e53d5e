import { type Cell, isNumberCell } from '../sheets/cell.js';

const PLAIN = /^[\x21-\x7e](?:[\x20-\x7e]*[\x21-\x7e])?$/;
/** Spaces of every kind, the padding of old exports, and the invisible marks that come along with copied text. */
const BLANK = /[\s\0\cZ\u0085\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]/;

/** Text as it is stored: trimmed, with composed accents, ordinary spaces and one kind of line break. */
export function cleanText(text: string): string {
  if (PLAIN.test(text)) return text;
  let start = 0;
  let end = text.length;
  while (start < end && BLANK.test(text[start]!)) start++;
  while (end > start && BLANK.test(text[end - 1]!)) end--;
  return text
    .slice(start, end)
    .normalize('NFC')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    .replace(/\r\n?/g, '\n');
}

/** A cell as its author would type it. */
export function cellText(cell: Cell): string {
  if (cell === null || typeof cell === 'string') return cell ?? '';
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (typeof cell === 'number') return decimalText(cell);
  if (isNumberCell(cell)) return cell.text ?? `${decimalText(cell.number)} ${cell.currency}`;
  if ('date' in cell) return cell.date.replace('T00:00:00', '').replace('T', ' ');
  return 'time' in cell ? cell.time : cell.error;
}

/** A number cell's value in plain digits. Spreadsheets show 15 of them; the rest is binary noise. */
export function decimalText(value: number): string {
  const exact = String(value);
  const text =
    exact.length <= 15 || Number.isSafeInteger(value) ? exact : String(Number(value.toPrecision(15)));
  if (!text.includes('e')) return text;
  const [mantissa, exponent] = text.split('e');
  return shiftPoint(mantissa!, Number(exponent));
}

/** Multiplies a plain decimal by a power of ten, exactly. */
export function shiftPoint(decimal: string, places: number): string {
  const sign = decimal.startsWith('-') ? '-' : '';
  const [whole = '', fraction = ''] = decimal.slice(sign.length).split('.');
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, 1 - point)) + (whole + fraction).padEnd(point, '0');
  const cut = Math.max(point, 1);
  const rest = digits.slice(cut).replace(/0+$/, '');
  return sign + digits.slice(0, cut).replace(/^0+(?=\d)/, '') + (rest && `.${rest}`);
}
