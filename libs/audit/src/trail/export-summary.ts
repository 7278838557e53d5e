import type { Model, Models } from 'keelson/core';
import { type Filter, MASK, type SortTerm } from '../../../core/src/internal.js';
import type { ExportJson } from '../api.js';

/** An export, as it was asked for. Its search is not kept, since people type masked values into it. */
export interface ExportNote {
  readonly model: string;
  readonly format: ExportJson['format'];
  readonly rows: number;
  readonly sort?: readonly SortTerm[] | string;
  readonly filters?: readonly Filter[];
}

export function summarizeExport(note: ExportNote, models: Models): ExportJson {
  const { model, format, rows, sort = '', filters = [] } = note;
  return {
    model,
    format,
    rows,
    sort:
      typeof sort === 'string' ? sort : sort.map((term) => (term.descending ? '-' : '') + term.field).join(),
    filters: filters.map(({ field, operator, values }) => ({
      field,
      operator,
      // What someone compares a masked field with is as secret as the field.
      values: isMasked(field.split('.'), models.find(model), models) ? [MASK] : [...values],
    })),
  };
}

function isMasked([name, ...rest]: string[], model: Model | undefined, models: Models): boolean {
  const added = model?.added.find((field) => field.name === [name, ...rest].join('.'));
  const column = added?.column ?? model?.columns.find((each) => each.field === name);
  if (column?.mask || column?.encrypted) return true;
  return column !== undefined && rest.length > 0 && isMasked(rest, models.find(column.target), models);
}
