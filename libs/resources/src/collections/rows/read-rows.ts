import { type Actor, type Change, readKey, type Resource, type Stored } from 'keelson/core';
import { MAX_FIELD_ERRORS, MAX_ITEMS, type RowsField } from '../../../../core/src/internal.js';
import type { RecordValidator } from '../../validation/record-validator.js';
import { type Item, itemsOf } from '../collection-kind.js';

interface Reading {
  readonly field: RowsField;
  readonly rows: Resource;
  readonly validator: RecordValidator;
  readonly actor: Actor;
}

/**
 * Reads a record's whole list of rows. One with an `id` changes the stored row, and keeps the fields that it leaves
 * out. One without is new. A stored row that is not in the list is removed.
 */
export function readRows(reading: Reading, input: unknown, change: Change): Item[] | undefined {
  const { field, rows, validator, actor } = reading;
  const given = input ?? [];
  if (!Array.isArray(given)) return void change.reject(field.name, 'not_list');
  if (given.length > MAX_ITEMS) return void change.reject(field.name, 'too_many', { max: MAX_ITEMS });

  const before = itemsOf(change.before, field);
  const unclaimed = new Map(before.map((row) => [String(row[rows.key.property]), row]));
  const rights = rightsOf(reading);
  const items = given.map((values: unknown, index): Item => {
    const path = `${field.name}.${index}`;
    if (change.errors.length >= MAX_FIELD_ERRORS) return {};
    if (typeof values !== 'object' || values === null || Array.isArray(values))
      return (change.reject(path, 'not_object'), {});
    // A new record may be a copy of another, ids and all.
    const id = change.before && (values as Item).id;
    const key = id == null ? undefined : String(readKey(id, rows.key));
    const entity = key === undefined ? undefined : unclaimed.get(key);
    if (key !== undefined && !unclaimed.delete(key)) return (change.reject(`${path}.id`, 'missing_row'), {});

    const row = validator.read(values as Item, actor, entity && { ...rights, entity });
    change.errors.push(...row.errors.map((error) => ({ ...error, field: `${path}.${error.field}` })));
    return entity && Object.keys(row.values).length === 0 ? entity : { ...entity, ...row.values };
  });
  const isSame = items.length === before.length && items.every((item, index) => item === before[index]);
  return change.before && isSame ? undefined : items;
}

function rightsOf({ rows, actor }: Reading): Omit<Stored, 'entity'> {
  const revealable = rows.fields.filter((field) => rows.revealable(field, actor) === true);
  return {
    editable: true,
    deletable: true,
    revealable: new Set(revealable.map(({ name }) => name)),
    hidden: new Set(),
  };
}
