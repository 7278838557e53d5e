import type { FieldKind, FilterOperator, ListJson } from '../api.js';
import { type FieldError, Problem } from '../problems/problem.js';
import { isStorableText } from '../validation/storable.js';

export interface Filter {
  /** A field, or one through a relation: `manager.name`. */
  readonly field: string;
  readonly operator: FilterOperator;
  /** One value, or several for `in` and `all`. */
  readonly values: readonly string[];
}

export interface SortTerm {
  readonly field: string;
  readonly descending: boolean;
}

/** What a client asks of a list. Only its form is checked here; the query guard judges the fields. */
export interface ListQuery {
  readonly filters: readonly Filter[];
  readonly sort: readonly SortTerm[];
  readonly search?: string;
  readonly group?: string;
  readonly limit: number;
  readonly cursor?: string;
  readonly total: boolean;
}

export const listLimits = {
  defaultPage: 50,
  page: 500,
  filters: 20,
  values: 500,
  sortTerms: 4,
  search: 200,
} as const;

const equality: FilterOperator[] = ['eq', 'ne', 'in', 'empty'];
const ordered: FilterOperator[] = [...equality, 'lt', 'lte', 'gt', 'gte'];

export const operatorsByKind: Readonly<Record<FieldKind, readonly FilterOperator[]>> = {
  text: ['contains', ...ordered],
  integer: ordered,
  number: ordered,
  date: ordered,
  instant: ordered,
  money: ordered,
  boolean: equality,
  choice: equality,
  relation: equality,
  choices: ['contains', 'empty'],
  json: ['empty'],
  files: ['empty'],
  rows: ['empty'],
  links: [...equality, 'all'],
};

const operators = Object.values(operatorsByKind).flat();

export const comparisons: Partial<Record<FilterOperator, string>> = {
  eq: '=',
  ne: '<>',
  lt: '<',
  lte: '<=',
  gt: '>',
  gte: '>=',
};

const plainParameters = ['q', 'sort', 'group', 'limit', 'cursor', 'total'];

/** Reads a query string. `ownParameters` names those that the route reads by itself. */
export function parseListQuery(
  query: string | URLSearchParams,
  ownParameters: readonly string[] = [],
): ListQuery {
  const parameters = new URLSearchParams(query);
  const errors: FieldError[] = [];
  const filters: Filter[] = [];
  const atMost = (field: string, count: number, max: number, code = 'too_many'): void => {
    if (count > max) errors.push({ field, code, params: { max } });
  };

  for (const name of new Set(parameters.keys())) {
    const given = parameters.getAll(name);
    const [, field, word = 'eq'] = /^filter\[([\w.]+)\](?:\[(\w+)\])?$/.exec(name) ?? [];
    const operator = operators.find((each) => each === word);
    if (!given.every(isStorableText)) errors.push({ field: name, code: 'bad_characters' });
    else if (field === undefined) {
      if (!plainParameters.includes(name) && !ownParameters.includes(name))
        errors.push({ field: name, code: 'unknown_parameter' });
      else if (given.length > 1) errors.push({ field: name, code: 'repeated' });
    } else if (!operator) errors.push({ field, code: 'unknown_operator' });
    // Repeating `in` is the way to give values that contain a comma.
    else if (operator === 'in' || operator === 'all')
      filters.push({ field, operator, values: given.length > 1 ? given : given.join().split(',') });
    else filters.push(...given.map((value) => ({ field, operator, values: [value] })));
  }

  const sort = parseSort(parameters.get('sort') ?? '');
  const search = parameters.get('q')?.trim() || undefined;
  const limit = Number(parameters.get('limit') ?? listLimits.defaultPage);
  const total = parameters.get('total') ?? 'false';
  atMost('filter', filters.length, listLimits.filters);
  for (const { field, values } of filters) atMost(field, values.length, listLimits.values);
  atMost('sort', sort.length, listLimits.sortTerms);
  atMost('q', search?.length ?? 0, listLimits.search, 'too_long');
  atMost('limit', limit, listLimits.page, 'too_big');
  if (!Number.isInteger(limit) || limit < 1)
    errors.push({ field: 'limit', code: 'too_small', params: { min: 1 } });
  if (total !== 'true' && total !== 'false') errors.push({ field: 'total', code: 'not_boolean' });
  if (errors.length > 0) throw Problem.invalid(...errors);

  const group = parameters.get('group') || undefined;
  return {
    filters,
    sort,
    search,
    group,
    limit,
    cursor: parameters.get('cursor') || undefined,
    total: total === 'true',
  };
}

export function parseSort(sort: string): SortTerm[] {
  return sort
    .split(',')
    .filter(Boolean)
    .map((term) => ({ field: term.replace(/^-/, ''), descending: term.startsWith('-') }));
}

/** Makes a page of rows that were fetched with one to spare. The cursor is the last row's id. */
export function pageOf<Row extends { id: string }>(fetched: Row[], limit: number): ListJson<Row> {
  const items = fetched.slice(0, limit);
  return { items, nextCursor: fetched.length > limit ? (items.at(-1)?.id ?? null) : null, ignored: [] };
}
