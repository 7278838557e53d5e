import { Masked } from 'keelson/core';
import { maskOf, type ModelField } from '../../../core/src/internal.js';

/** A value that the entity holds, as the API shapes it. A masked field gives its mask, and a relation its id. */
export function shownValue({ column, kind }: ModelField, value: unknown): unknown {
  if (value == null) return null;
  if (column.mask) return maskOf(value instanceof Masked ? value.unmask() : value, column.mask.style);
  return kind === 'number' || kind === 'integer' ? Number(value) : JSON.parse(JSON.stringify(value));
}
