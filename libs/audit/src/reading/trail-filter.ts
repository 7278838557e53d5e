import { containsText, isCalendarDate, type ListQuery, Problem, sql, type Sql } from 'keelson/core';
import { Temporal } from 'temporal-polyfill';
import { comparisons, type Filter, isInstant } from '../../../core/src/internal.js';
import { idsBetween } from './time-bounds.js';

const textColumns = new Map([
  ['model', 'model'],
  ['record', 'record'],
  ['kind', 'kind'],
  ['user', 'user_name'],
  ['requestId', 'request_id'],
  ['action', 'action'],
  ['screen', 'screen'],
]);

/** Tests the row as the reader sees it. The same test on the stored row changes no result, and can use an index. */
export function matches(test: (row: Sql) => Sql): Sql {
  return sql.and(test(sql`stored`), test(sql`entry`));
}

/** A list's filters as a condition on the rows of `VisibleEntries`. */
export function trailFilter({ filters, sort, group }: ListQuery, timeZone: string): Sql {
  const unsortable = sort.find((term) => term.field !== 'at')?.field ?? group;
  if (unsortable !== undefined) throw refusal(unsortable, 'not_sortable');
  return sql.and(...filters.map((filter) => condition(filter, timeZone)));
}

/** The one value that a filter demands of a field, if there is such a filter. */
export function pinned({ filters }: ListQuery, field: string): string | undefined {
  return filters.find((filter) => filter.field === field && filter.operator === 'eq')?.values[0];
}

/** The id in a cursor or a URL, or nothing if no entry could have it. */
export function readEntryId(text: string): string | undefined {
  return /^\d{1,18}$/.test(text) ? text : undefined;
}

export function readCursor(cursor: string | undefined): string | undefined {
  if (cursor !== undefined && !readEntryId(cursor)) throw refusal('cursor', 'cursor');
  return cursor;
}

function condition(filter: Filter, timeZone: string): Sql {
  const { field, operator, values } = filter;
  const [value = ''] = values;
  if (field === 'at') return timeCondition(filter, timeZone);
  if (field === 'ok' && operator === 'eq') return isTrue(field, value) ? sql`entry.ok` : sql`NOT entry.ok`;
  const name = textColumns.get(field);
  if (!name) throw refusal(field, field === 'ok' ? 'unknown_operator' : 'unknown_field');

  const of = (row: Sql): Sql => sql`${row}.${sql.identifier(name)}`;
  if (operator === 'eq') return matches((row) => sql`${of(row)} = ${value}`);
  if (operator === 'in') return matches((row) => sql`${of(row)} = ANY (${values})`);
  if (operator === 'contains') return matches((row) => containsText(of(row), value));
  const column = of(sql`entry`);
  if (operator === 'ne') return sql`${column} IS DISTINCT FROM ${value}`;
  if (operator === 'empty') return isTrue(field, value) ? sql`${column} IS NULL` : sql`${column} IS NOT NULL`;
  throw refusal(field, 'unknown_operator');
}

/** A bare date stands for that whole day, where the caller is. */
function timeCondition({ operator, values: [value = ''] }: Filter, timeZone: string): Sql {
  const comparison = comparisons[operator];
  if (!comparison) throw refusal('at', 'unknown_operator');
  if (isInstant(value)) {
    const instant = sql`${value}::timestamptz`;
    const [from, until] = [
      ['gt', 'gte', 'eq'],
      ['lt', 'lte', 'eq'],
    ].map((bounded) => (bounded.includes(operator) ? instant : undefined));
    return sql.and(sql`entry.at ${sql.raw(comparison)} ${instant}`, idsBetween(from, until));
  }
  if (!isCalendarDate(value)) throw refusal('at', 'not_instant');

  // PostgreSQL lacks some zones that browsers name, and Temporal takes a legacy name only once Intl has resolved it.
  const zone = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  const midnight = (days: number): Sql => {
    const { epochMilliseconds } = Temporal.PlainDate.from(value).add({ days }).toZonedDateTime(zone);
    return sql`to_timestamp(${epochMilliseconds / 1000})`;
  };
  if (operator === 'lt' || operator === 'lte') return during(undefined, midnight(operator === 'lt' ? 0 : 1));
  if (operator === 'gt' || operator === 'gte') return during(midnight(operator === 'gte' ? 0 : 1), undefined);
  if (operator === 'eq') return during(midnight(0), midnight(1));
  return sql`(entry.at < ${midnight(0)} OR entry.at >= ${midnight(1)})`;
}

function during(from: Sql | undefined, until: Sql | undefined): Sql {
  return sql.and(
    !from || sql`entry.at >= ${from}`,
    !until || sql`entry.at < ${until}`,
    idsBetween(from, until),
  );
}

function isTrue(field: string, value: string): boolean {
  if (value !== 'true' && value !== 'false') throw refusal(field, 'not_boolean');
  return value === 'true';
}

function refusal(field: string, code: string): Problem {
  return Problem.invalid({ field, code });
}
