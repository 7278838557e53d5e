import { Problem, type Resource } from 'keelson/core';
import type { ModelField } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import { looksLikeHeadings } from './find-header.js';
import { type AnyField, type ColumnMap, mapColumns, writableFieldOrList } from './map-columns.js';
import { type OpenTable, wrongSheet } from './table-opener.js';

export function keyFields(resource: Resource): ModelField[] {
  return [resource.declaration.import?.key ?? []].flat().map((name) => resource.field(name)!);
}

/** Maps the columns, and refuses a table from which no row could be imported. */
export function layOut(
  resource: Resource,
  table: OpenTable,
  options: ImportOptions,
  labelOf: (field: AnyField) => string,
): ColumnMap {
  const keys = keyFields(resource);
  const upsert = options.mode === 'upsert';
  if (upsert && keys.length === 0) throw Problem.invalid({ field: 'mode', code: 'no_import_key' });

  if (!table.recognised && table.sheet.siblings.length > 1 && options.sheet === undefined) {
    throw wrongSheet(table.sheet);
  }
  if (!table.recognised && !looksLikeHeadings(table.header.cells)) {
    const expected = resource.fields.filter((field) => !field.readOnly).slice(0, 5);
    throw new Problem(422, 'no_header', { columns: expected.map(labelOf).join(', ') });
  }

  const map = mapColumns(resource, table.columns, options);
  const hasColumn = (name?: string): boolean =>
    [...map.sources, ...map.lists].some(({ field }) => field.name === name);
  const missing = (upsert ? keys : resource.fields).filter(
    (field) =>
      (field.required || (upsert && !field.default)) &&
      options.defaults?.[field.name] == null &&
      !hasColumn(field.name) &&
      !hasColumn(field.computedFrom),
  );
  if (missing.length > 0)
    throw new Problem(422, 'missing_columns', { columns: missing.map(labelOf).join(', ') });

  for (const name of options.clear ?? []) {
    const field = writableFieldOrList(resource, name, 'clear');
    if (!hasColumn(name))
      throw Problem.invalid({ field: 'clear', code: 'no_such_column', params: { heading: labelOf(field) } });
  }
  return map;
}
