import type { FieldKind, MoneyJson } from '../api.js';
import type { Column, Field } from '../models/model.js';
import type { MessageParams } from '../problems/problem.js';
import { isCalendarDate, isInstant } from '../time/calendar.js';
import { Money } from '../values/money.js';

/** Why a value was not taken. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly params?: MessageParams,
  ) {}
}

const MAX_JSON_DEPTH = 20;
const integerLimits: Record<string, number> = { smallint: 2 ** 15, integer: 2 ** 31, bigint: 2 ** 53 };
// PostgreSQL cannot store NUL, and would change half of a surrogate pair.
const unstorable = /\0|\p{Surrogate}/u;
const uuid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const readers: Record<FieldKind, (input: unknown, field: Field) => unknown> = {
  text: readText,
  integer: (input, { column }) => readInteger(input, column),
  number: readNumber,
  boolean: (input) => (typeof input === 'boolean' ? input : new Refusal('not_boolean')),
  date: (input) => (typeof input === 'string' && isCalendarDate(input) ? input : new Refusal('not_date')),
  instant: (input) =>
    typeof input === 'string' && isInstant(input) ? new Date(input) : new Refusal('not_instant'),
  money: readMoney,
  choice: (input, { choices = [] }) => (choices.includes(input as string) ? input : notChoice(choices)),
  choices: (input, { choices = [] }) =>
    Array.isArray(input) && input.every((item: string) => choices.includes(item))
      ? choices.filter((choice) => input.includes(choice))
      : notChoice(choices),
  relation: (input, { column }) => {
    const id = typeof input === 'object' ? (input as { id?: unknown }).id : input;
    return readKey(id, column) ?? new Refusal('missing_record');
  },
  json: (input) => refuseJson(input) ?? input,
};

/** Reads a value, shaped as the API takes it and not null, into what the entity holds, or a `Refusal`. */
export function readValue(input: unknown, field: Field): unknown {
  return readers[field.kind](input, field);
}

/** A key as its column holds it, or nothing if no row could have it. */
export function readKey(input: unknown, column: Column): string | number | undefined {
  if (typeof input !== 'string' && typeof input !== 'number') return undefined;
  const text = String(input);
  if (column.sqlType === 'uuid') return uuid.test(text) ? text.toLowerCase() : undefined;
  if (!(column.sqlType in integerLimits)) return isStorableText(text) ? text : undefined;
  const key = /^-?\d+$/.test(text) ? readInteger(Number(text), column) : undefined;
  return key instanceof Refusal ? undefined : key;
}

export function isStorableText(text: string): boolean {
  return !unstorable.test(text);
}

function readText(input: unknown, { maxLength = Infinity, column }: Field): string | Refusal {
  if (typeof input !== 'string') return new Refusal('not_text');
  if (!isStorableText(input)) return new Refusal('bad_characters');
  if (column.sqlType === 'uuid') return uuid.test(input) ? input.toLowerCase() : new Refusal('value');
  const text = input.trim();
  return text.length > maxLength && [...text].length > maxLength
    ? new Refusal('too_long', { max: maxLength })
    : text;
}

function readInteger(input: unknown, { sqlType }: Column): number | Refusal {
  if (typeof input !== 'number' || !Number.isInteger(input)) return new Refusal('not_integer');
  return Math.abs(input) < (integerLimits[sqlType] ?? 2 ** 53) ? input : new Refusal('out_of_range');
}

function readNumber(input: unknown, { column }: Field): number | Refusal {
  if (typeof input !== 'number' || !Number.isFinite(input)) return new Refusal('not_number');
  const { precision, scale = 0 } = column.metadata;
  if (column.sqlType !== 'numeric' || !precision) return input;
  if (Math.abs(input) >= 10 ** (precision - scale)) return new Refusal('out_of_range');
  return Number(input.toFixed(scale)) === input ? input : new Refusal('too_precise', { max: scale });
}

function readMoney(input: unknown, { column }: Field): Money | Refusal {
  const given = (typeof input === 'object' ? input : { amount: input }) as Partial<
    Record<keyof MoneyJson, unknown>
  >;
  const { amount, currency = column.currency } = given;
  if ((typeof amount !== 'string' && typeof amount !== 'number') || typeof currency !== 'string')
    return new Refusal('not_money');
  const money = Money.parse(String(amount), currency);
  if (money instanceof Money) return money;
  return new Refusal(money, money === 'too_precise' ? { max: Money.digitsOf(currency) } : undefined);
}

function notChoice(choices: readonly string[]): Refusal {
  return new Refusal('not_choice', { choices: choices.join(', ') });
}

/** Why PostgreSQL could not store this JSON, if there is a reason. */
export function refuseJson(value: unknown, depth = 0): Refusal | undefined {
  if (typeof value === 'string') return isStorableText(value) ? undefined : new Refusal('bad_characters');
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth >= MAX_JSON_DEPTH) return new Refusal('too_deep');
  for (const [key, item] of Object.entries(value)) {
    const refusal = refuseJson(key, depth) ?? refuseJson(item, depth + 1);
    if (refusal) return refusal;
  }
  return undefined;
}
