import { isWeekday, monthNumber } from './calendar-words.js';
import { asciiForms } from './read-number.js';

/** A typed date, taken apart but not yet interpreted. */
export interface DateParts {
  /** In the order year, month, day when `ordered`; else as typed. */
  numbers: [string, string, string];
  /** True when the text itself shows which number is which. */
  ordered: boolean;
  /** `HH:MM:SS`, with any fraction that was typed. */
  time?: string;
  /** `Z` or an offset such as `+03:00`. */
  zone?: string;
}

const MAX_LENGTH = 64;
const TIME = /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d{1,9})?))? ?([ap]m)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const NUMERIC = /^(\d{1,4}) ?([./ -]) ?(\d{1,2}) ?\2 ?(\d{1,4})\.?$/;
const COMPACT = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(\d\d)$/;

export function dateParts(typed: string): DateParts | undefined {
  if (typed.length > MAX_LENGTH) return undefined;
  const text = asciiForms(typed);
  const clock = text.includes(':') ? TIME.exec(text) : null;
  const day = clock ? text.slice(0, clock.index) : text;
  const parts = numericDay(day) ?? wordedDay(day);
  if (!parts || !clock) return parts;

  const [, hours, minutes, seconds = '00', half, zone] = clock;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) >= 60) return undefined;
  const time = `${String(hour).padStart(2, '0')}:${minutes}:${seconds}`;
  return { ...parts, time, zone: zone?.toUpperCase().replace('UTC', 'Z') };
}

function numericDay(text: string): DateParts | undefined {
  const numeric = NUMERIC.exec(text);
  if (numeric) return { numbers: [numeric[1]!, numeric[3]!, numeric[4]!], ordered: numeric[1]!.length === 4 };
  const compact = COMPACT.exec(text);
  return compact ? { numbers: [compact[1]!, compact[2]!, compact[3]!], ordered: true } : undefined;
}

/** `5 Aralık 2026 Cumartesi`, `21-JUN-2007`, `Saturday, December 5th, 2026`. */
function wordedDay(text: string): DateParts | undefined {
  const tokens: string[] = text.replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '').match(/\d+|[^\d\s.,/-]+/g) ?? [];
  if (tokens.length === 4 && isWeekday(tokens[3]!)) tokens.pop();
  else if (tokens.length === 4 && isWeekday(tokens[0]!)) tokens.shift();

  const [first, second, ...more] = tokens.filter((token) => /^\d/.test(token));
  const word = tokens.find((token) => !/^\d/.test(token));
  const month = word === undefined ? undefined : monthNumber(word);
  if (tokens.length !== 3 || !first || !second || more.length > 0 || !month) return undefined;
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  return { numbers: [year, String(month), day], ordered: true };
}
