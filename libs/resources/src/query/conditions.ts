import { containsText, type FieldError, Money, Problem, sql, type Sql } from 'keelson/core';
import {
  comparisons,
  encryptionOf,
  type Filter,
  type ModelField,
  operatorsByKind,
} from '../../../core/src/internal.js';
import { readValue, Refusal } from '../validation/read-value.js';
import type { Term } from './source.js';

export function operatorsOf({ kind, column: { encrypted } }: ModelField): readonly Filter['operator'][] {
  const possible = encrypted?.lookup ? ['eq', 'ne', 'in', 'empty'] : ['empty'];
  return operatorsByKind[kind].filter((operator) => !encrypted || possible.includes(operator));
}

/** The SQL for a filter. Throws a 422 for an operator or a value that does not suit the field. */
export function conditionOf(term: Term, { operator, values }: Filter): Sql {
  const { field, value } = term;
  const [text = ''] = values;
  if (!operatorsByKind[field.kind].includes(operator)) refuse(term, { code: 'unknown_operator' });
  const encryption = operator !== 'empty' && encryptionOf(field.column);
  if (encryption) {
    const variants = (operator === 'in' ? values : [text]).flatMap((each) =>
      encryption.cipher.variants(plainOf(term, each)),
    );
    return sql`(${value} = ANY(${variants}::text[])) ${sql.raw(operator === 'ne' ? 'IS NOT TRUE' : '')}`;
  }
  switch (operator) {
    case 'empty':
      return emptiness(term, text);
    case 'contains':
      return field.kind === 'choices' ? sql`${text} = ANY(${value}::text[])` : containsText(value, text);
    case 'ne':
      return sql`(${compare(term, '=', text)}) IS NOT TRUE`;
    case 'in':
      if (field.kind === 'money') return sql.or(...values.map((each) => compare(term, '=', each)));
      return sql`${comparable(term)} = ANY(${values.map((each) => parameterOf(term, each))}::${typeOf(field)}[])`;
    default:
      return compare(term, comparisons[operator] ?? '=', text);
  }
}

/** A term as PostgreSQL can compare it, of the type that `typeOf` names. */
export function comparable({ field, value }: Term): Sql {
  if (field.kind === 'money') return sql`(${value} ->> 'amount')::numeric`;
  return field.kind === 'choice' || field.kind === 'text' ? sql`${value}::text` : value;
}

export function typeOf({ kind, column }: ModelField): Sql {
  if (kind === 'money') return sql.raw('numeric');
  return sql.raw(kind === 'choice' || kind === 'text' ? 'text' : column.sqlType);
}

function compare(term: Term, operator: string, text: string): Sql {
  const [amount = '', currency] = term.field.kind === 'money' ? text.split(' ') : [text];
  const comparison = sql`${comparable(term)} ${sql.raw(operator)} ${parameterOf(term, amount)}::${typeOf(term.field)}`;
  if (currency === undefined) return comparison;
  if (!Money.isCurrency(currency)) refuse(term, { code: 'not_currency' });
  return sql.and(comparison, sql`${term.value} ->> 'currency' = ${currency}`);
}

/** A filter's value as the text that an encrypted column would hold for it. */
function plainOf(term: Term, text: string): string {
  const { field } = term;
  if (field.kind !== 'money') return String(parameterOf(term, text));
  const [amount, currency = field.column.currency] = text.split(' ');
  const money = readValue({ amount, currency }, field);
  return money instanceof Refusal ? refuse(term, money) : JSON.stringify(money);
}

function emptiness(term: Term, text: string): Sql {
  if (!['', 'true', 'false'].includes(text)) refuse(term, { code: 'not_boolean' });
  const nothing = term.field.kind === 'choices' ? '{}' : term.field.kind === 'files' ? '[]' : '';
  return sql`(coalesce(${term.value}::text, ${nothing}) = ${nothing}) = ${text !== 'false'}`;
}

function parameterOf(term: Term, text: string): unknown {
  const { kind } = term.field;
  const isNumeral = /^-?\d{1,30}(\.\d{1,30})?$/.test(text);
  if (kind === 'text') return text;
  if (kind === 'money' || kind === 'number') return isNumeral ? text : refuse(term, { code: 'not_number' });
  const typed =
    kind === 'integer' && isNumeral
      ? Number(text)
      : kind === 'boolean'
        ? { true: true, false: false }[text]
        : text;
  const value = readValue(typed, term.field);
  if (value instanceof Refusal) refuse(term, value);
  // An instant stays text, which keeps its microseconds.
  return kind === 'instant' ? text : value;
}

function refuse({ path }: Term, { code, params }: Omit<FieldError, 'field'>): never {
  throw Problem.invalid({ field: path, code, params });
}
