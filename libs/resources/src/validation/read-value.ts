import { isCalendarDate, type MessageParams, Money, readKey } from 'keelson/core';
import type { MoneyJson } from '../../../core/src/api.js';
import {
  isInstant,
  isStorableInteger,
  isStorableText,
  jsonError,
  type ModelField as Field,
} from '../../../core/src/internal.js';

/** Why a value was refused. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly params?: MessageParams,
  ) {}
}

const readers: Record<Field['kind'], (input: unknown, field: Field) => unknown> = {
  text: readText,
  integer: readInteger,
  number: readNumber,
  boolean: (input) => (typeof input === 'boolean' ? input : new Refusal('not_boolean')),
  date: (input) => (typeof input === 'string' && isCalendarDate(input) ? input : new Refusal('not_date')),
  instant: (input) =>
    typeof input === 'string' && isInstant(input) ? new Date(input) : new Refusal('not_instant'),
  money: readMoney,
  choice: (input, { choices = [] }) => (choices.includes(input as string) ? input : notChoice(choices)),
  choices: (input, field) => (field.choicesFrom ? readKeys : readChoices)(input, field),
  relation: (input, { column }) => {
    const id = typeof input === 'object' ? (input as { id?: unknown }).id : input;
    return readKey(id, column) ?? new Refusal('missing_record');
  },
  json: readJson,
  files: () => new Refusal('not_writable'),
};

/** Reads a value, shaped as the API takes it and not null, into what the entity holds, or a `Refusal`. */
export function readValue(input: unknown, field: Field): unknown {
  return readers[field.kind](input, field);
}

function readText(input: unknown, { maxLength = Infinity, column }: Field): string | Refusal {
  if (typeof input !== 'string') return new Refusal('not_text');
  if (!isStorableText(input)) return new Refusal('bad_characters');
  if (column.sqlType === 'uuid') return readKey(input, column)?.toString() ?? new Refusal('value');
  const text = input.trim();
  return text.length > maxLength && [...text].length > maxLength
    ? new Refusal('too_long', { max: maxLength })
    : text;
}

function readInteger(input: unknown, { column }: Field): number | Refusal {
  if (typeof input !== 'number' || !Number.isInteger(input)) return new Refusal('not_integer');
  return isStorableInteger(input, column) ? input : new Refusal('out_of_range');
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

function readChoices(input: unknown, { choices = [] }: Field): string[] | Refusal {
  return Array.isArray(input) && input.every((item: string) => choices.includes(item))
    ? choices.filter((choice) => input.includes(choice))
    : notChoice(choices);
}

/** The writer checks that the records exist. */
function readKeys(input: unknown, { column }: Field): string[] | Refusal {
  if (!Array.isArray(input)) return new Refusal('not_list');
  const item = { ...column, sqlType: column.sqlType.replace('[]', '') };
  const keys = input.flatMap((each) => readKey(each, item)?.toString() ?? []);
  return keys.length === input.length ? [...new Set(keys)].sort() : new Refusal('missing_record');
}

function notChoice(choices: readonly string[]): Refusal {
  return new Refusal('not_choice', { choices: choices.join(', ') });
}

function readJson(input: unknown): unknown {
  const code = jsonError(input);
  return code ? new Refusal(code) : input;
}
