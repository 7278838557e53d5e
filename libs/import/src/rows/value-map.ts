import { Problem, type Resource } from 'keelson/core';
import { foldName, type ModelField } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import type { Cell } from '../sheets/cell.js';
import { writableField } from '../table/map-columns.js';
import { cellText } from '../values/cell-text.js';
import { type FieldReader, listItems } from './field-reader.js';
import type { OptionReader } from './read-defaults.js';

/** For one field, the file's words and the values that they stand for. `null` stands for an empty cell. */
export type ValueMap = ReadonlyMap<string, unknown>;

/** Whether the field's values come from a list. A masked field's cells are never quoted, so it has no map. */
export function isMappable({ kind, column }: ModelField): boolean {
  return ['choice', 'choices', 'relation'].includes(kind) && !column.mask;
}

/** Reads the `values` option. */
export async function readValueMaps(
  resource: Resource,
  { values = {} }: ImportOptions,
  read: OptionReader,
): Promise<Map<ModelField, ValueMap>> {
  const maps = new Map<ModelField, ValueMap>();
  for (const [name, words] of Object.entries(values)) {
    const field = writableField(resource, name, `values.${name}`);
    if (!isMappable(field)) throw Problem.invalid({ field: `values.${name}`, code: 'not_mappable' });
    const map = new Map<string, unknown>();
    for (const [word, given] of Object.entries(words))
      map.set(foldName(word), given == null ? null : await read(field, given, `values.${name}.${word}`));
    maps.set(field, map);
  }
  return maps;
}

/** A reader that looks in the map first. It returns `undefined` for a cell that stands for nothing. */
export function mapping(read: FieldReader, field: ModelField, map?: ValueMap): FieldReader {
  if (!map) return read;
  const lookUp = (cell: Cell): unknown => map.get(foldName(cellText(cell)));
  if (field.kind !== 'choices')
    return (cell) => (lookUp(cell) === undefined ? read(cell) : (lookUp(cell) ?? undefined));
  return (cell) => {
    const items = listItems(cell).flatMap((item) =>
      lookUp(item) === undefined ? item : (lookUp(item) ?? []),
    );
    return items.length > 0 ? read(items.join()) : undefined;
  };
}
