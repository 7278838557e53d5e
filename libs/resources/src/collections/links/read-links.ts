import { type Change, readKey, type RecordId } from 'keelson/core';
import { type LinksField, MAX_ITEMS } from '../../../../core/src/internal.js';

/**
 * Reads the ids that a client wants a record linked to: a whole list, or `{add, remove}` applied to the `current`
 * ones. An item is an id, or a link as the API shows it.
 */
export function readLinks(
  field: LinksField,
  input: unknown,
  current: readonly RecordId[],
  change: Change,
): RecordId[] | undefined {
  const isEdit = isObject(input) && Object.keys(input).every((name) => name === 'add' || name === 'remove');
  const lists = isEdit ? [input.add ?? [], input.remove ?? []] : [input ?? [], []];
  if (!lists.every(Array.isArray)) return void change.reject(field.name, 'not_list');

  const keyOf = (item: unknown): RecordId | undefined => readKey(isObject(item) ? item.id : item, field.link);
  const [added, removed] = (lists as unknown[][]).map((list) => list.map(keyOf)) as [RecordId[], RecordId[]];
  if ([...added, ...removed].some((key) => key === undefined))
    return void change.reject(field.name, 'missing_record');

  const wanted = new Map([...(isEdit ? current : []), ...added].map((key) => [String(key), key]));
  for (const key of removed) wanted.delete(String(key));
  if (wanted.size > MAX_ITEMS) return void change.reject(field.name, 'too_many', { max: MAX_ITEMS });
  return [...wanted.values()];
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
