import type { Translator } from 'keelson/core';
import { foldHeading, foldName, looksMasked, type ModelField } from '../../../core/src/internal.js';
import { Refusal } from '../../../resources/src/internal.js';
import { type Cell, isNumberCell } from '../sheets/cell.js';
import { limits } from '../sheets/limits.js';
import { cellText, decimalText } from '../values/cell-text.js';
import type { Conventions } from '../values/convention.js';
import { cellError } from '../values/error-cell.js';
import { readBoolean } from '../values/read-boolean.js';
import { readDate, readInstant } from '../values/read-date.js';
import { currencyCode, splitMoney } from '../values/read-money.js';
import { decimalMarkShown, readNumber } from '../values/read-number.js';
import { readText } from '../values/read-text.js';

/** Turns a filled cell into a value shaped as the API takes it, or a `Refusal`. A relation stays text. */
export type FieldReader = (cell: Cell) => unknown;

export interface ReaderContext {
  conventions: Conventions;
  translator: Translator;
  locale: string;
  /** Returns the currency of an amount that names none. The field's own by default. */
  bareCurrency?: () => string | undefined;
}

export function fieldReader(field: ModelField, context: ReaderContext): FieldReader {
  const read = kindReader(field, context);
  // Text has its own limit, which the validator checks. Any other kind would only spend time on so long a cell.
  const max = field.kind === 'text' || field.kind === 'json' ? Infinity : limits.cellLength;
  return (cell) => {
    if (typeof cell === 'string' && cell.length > max) return new Refusal('too_long', { max });
    if (field.column.mask && looksMasked(cell)) return new Refusal('mask_as_value');
    return cellError(cell) ?? read(cell);
  };
}

function kindReader(field: ModelField, context: ReaderContext): FieldReader {
  const { conventions } = context;
  switch (field.kind) {
    case 'text':
    case 'relation':
      return readText;
    case 'boolean':
      return readBoolean;
    case 'date':
      return (cell) => readDate(cell, conventions);
    case 'instant':
      return (cell) => readInstant(cell, conventions);
    case 'integer':
    case 'number':
      return (cell) => readPlainNumber(cell, field, conventions);
    case 'money':
      return (cell) => readMoney(cell, context.bareCurrency ?? (() => field.column.currency), conventions);
    case 'choice':
      return choiceReader(field, context);
    case 'choices':
      return listReader(choiceReader(field, context));
    case 'files':
      return () => new Refusal('not_writable');
    case 'json':
      return readJson;
  }
}

function readDecimal(cell: Cell, { decimalMark }: Conventions): string | Refusal {
  if (!isNumberCell(cell)) return readNumber(cellText(cell), decimalMark);
  return decimalText(typeof cell === 'number' ? cell : cell.number);
}

function readPlainNumber(cell: Cell, { kind }: ModelField, conventions: Conventions): number | Refusal {
  const decimal = readDecimal(cell, conventions);
  if (decimal instanceof Refusal) return decimal;
  // Nobody writes the whole number 1 as 1.000, whichever mark the file seems to use.
  if (
    kind === 'integer' &&
    decimal.includes('.') &&
    typeof cell === 'string' &&
    decimalMarkShown(cell) === 'either'
  ) {
    return new Refusal('ambiguous_number');
  }
  return Number(decimal);
}

function readMoney(cell: Cell, bareCurrency: () => string | undefined, conventions: Conventions): unknown {
  const { amount: typed, sign } =
    typeof cell === 'string'
      ? splitMoney(cell)
      : { amount: cell, sign: typeof cell === 'object' && isNumberCell(cell) ? cell.currency : undefined };
  const amount = readDecimal(typed, conventions);
  if (amount instanceof Refusal) return amount;
  const currency = sign === undefined ? bareCurrency() : currencyCode(sign);
  return currency === undefined ? new Refusal('unknown_currency') : { amount, currency };
}

function choiceReader(field: ModelField, { translator, locale }: ReaderContext): FieldReader {
  const { choices = [] } = field;
  const named = [...translator.languages, locale]
    .flatMap((language) =>
      choices.map((value) => [translator.choiceLabel(language, field, value), value] as const),
    )
    .concat(choices.map((value) => [value, value] as const));
  const byName = new Map(named.map(([name, value]) => [foldName(name), value]));
  const byLetters = new Map(named.map(([name, value]) => [foldHeading(name), value]));
  byLetters.delete('');
  const labels = choices.map((value) => translator.choiceLabel(locale, field, value));
  const refusal = new Refusal('not_choice', { choices: labels.join(', ') });
  return (cell) => {
    const text = cellText(cell);
    return choices.includes(text)
      ? text
      : (byName.get(foldName(text)) ?? byLetters.get(foldHeading(text)) ?? refusal);
  };
}

/** The items of a cell that holds several choices. */
export function listItems(cell: Cell): string[] {
  return cellText(cell)
    .split(/[,;\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

function listReader(readItem: FieldReader): FieldReader {
  return (cell) => {
    const items = listItems(cell).map(readItem);
    return items.find((item) => item instanceof Refusal) ?? items;
  };
}

function readJson(cell: Cell): unknown {
  try {
    return JSON.parse(cellText(cell));
  } catch {
    return new Refusal('not_json');
  }
}
