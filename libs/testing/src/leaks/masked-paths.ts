import { type Resource, valueIn } from 'keelson/core';
import { csvLines } from '../../../resources/src/internal.js';
import { asText, type Planted } from './planting.js';

/** A masked field as a list names it, with one value that it holds. */
export interface MaskedPath {
  readonly path: string;
  readonly value: string;
}

/** The resource's masked fields and those one relation away; with no resource, every masked field. */
export function maskedPathsOf(planted: Planted[], resource?: Resource): MaskedPath[] {
  return planted.flatMap(({ model, column, valueAt }) => {
    const own = !resource || resource.model === model ? [column.field] : [];
    const relations =
      resource?.fields.filter((field) => field.kind === 'relation' && field.column.target === model.entity) ??
      [];
    const paths = [...own, ...relations.map(({ name }) => `${name}.${column.field}`)];
    return paths.map((path) => ({ path, value: asText(valueAt(1)) }));
  });
}

/** A file that guesses a record's masked values. Without guesses it holds only the record's key and required fields. */
export function importFor(
  resource: Resource,
  record: Record<string, unknown>,
  guesses: MaskedPath[] = [],
): object {
  const required = resource.fields
    .filter((field) => field.required && !field.column.mask)
    .map(({ name }) => name);
  const keys = [...new Set([resource.declaration.import?.key ?? [], required].flat())];
  const cells = [
    ...keys.map((path) => ({ path, value: labelOf(valueIn(record, path)) })),
    ...guesses.filter(({ path }) => resource.field(path)),
  ];
  const csv = csvLines([cells.map(({ path }) => path), cells.map(({ value }) => value)], ',');
  return { csv, options: { mode: resource.declaration.import?.key ? 'upsert' : 'create' } };
}

function labelOf(value: unknown): string {
  return String(typeof value === 'object' && value !== null && 'label' in value ? value.label : value);
}
