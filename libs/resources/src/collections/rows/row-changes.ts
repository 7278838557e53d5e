import { isDeepStrictEqual } from 'node:util';
import { Change, type Resource } from 'keelson/core';
import { rawOf, type RowsField } from '../../../../core/src/internal.js';
import { type Item, itemsOf } from '../collection-kind.js';

export interface RowChanges {
  /** One for each row that the record will have, in order. That of an untouched row has no `values`. */
  readonly kept: Change[];
  readonly removed: unknown[];
}

/** Compares the rows in a record's change with its stored ones. Any row that it does not have yet is new. */
export function rowChanges(field: RowsField, { key, model }: Resource, record: Change): RowChanges {
  const stored = new Map(itemsOf(record.before, field).map((row) => [String(row[key.property]), row]));
  const columns = model.columns.filter((column) => column !== key && column !== field.owner);
  const kept = itemsOf(record.values, field).map((item, index) => {
    const id = String(item[key.property]);
    const before = stored.get(id);
    stored.delete(id);
    const row: Item = { ...item, [field.position.property]: index };
    const changed = columns.filter(
      ({ property }) => row[property] !== undefined && !(before && isSame(row[property], before[property])),
    );
    return new Change(before, Object.fromEntries(changed.map(({ property }) => [property, row[property]])));
  });
  return { kept, removed: [...stored.values()].map((row) => row[key.property]) };
}

function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(rawOf(a), rawOf(b));
}
