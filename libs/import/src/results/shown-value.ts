import { type Collection, maskOf, type ModelField, rawOf } from '../../../core/src/internal.js';
import type { Item } from '../../../resources/src/internal.js';
import { linkField } from '../lists/links-reader.js';

/** A value that the entity holds, as the API shapes it. A masked field gives its mask, and a relation its id. */
export function shownValue({ column, kind }: ModelField, value: unknown): unknown {
  if (value == null) return null;
  if (column.mask) return maskOf(rawOf(value), column.mask.style);
  return kind === 'number' || kind === 'integer' ? Number(value) : JSON.parse(JSON.stringify(value));
}

/** The same for child rows or links. `related` shows each record that they point to. */
export function shownList(
  list: Collection,
  items: readonly Item[],
  related: (field: ModelField, value: unknown) => unknown,
): unknown[] {
  if (list.kind === 'links') return items.map((item) => related(linkField(list), item));
  const shown = (field: ModelField, value: unknown): unknown =>
    field.kind === 'relation' && !field.asCode && value != null
      ? related(field, value)
      : shownValue(field, value);
  return items.map((item) =>
    Object.fromEntries(list.table.fields.map((field) => [field.name, shown(field, item[field.name])])),
  );
}
