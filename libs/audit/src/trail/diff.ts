import { isDeepStrictEqual } from 'node:util';
import { Masked, type Model, Money } from 'keelson/core';
import { encryptionOf, maskOf, type ModelColumn, rawOf } from '../../../core/src/internal.js';
import type { EntryRow } from './entry-row.js';

type Values = Readonly<Record<string, unknown>>;

/** The diff of two plain objects or entities, written as the triggers write theirs. */
export function diffOf(
  before: object | null | undefined,
  after: object | null | undefined,
  model?: Model,
): Pick<EntryRow, 'fields' | 'old_values' | 'new_values'> {
  const [old, now] = [(before ?? {}) as Values, (after ?? {}) as Values];
  const changes = [...new Set([...Object.keys(old), ...Object.keys(now)])]
    .map((name) => ({ name, column: model?.columns.find((each) => each.property === name) }))
    .filter(({ name, column }) => !column?.metadata.isVersion && !model?.audited?.exclude?.includes(name))
    .filter(({ name }) => !isDeepStrictEqual(raw(old[name]), raw(now[name])));
  return {
    fields: changes.map(({ name, column }) => column?.field ?? name),
    old_values: changes.map(({ name, column }) => shown(old[name], column)),
    new_values: changes.map(({ name, column }) => shown(now[name], column)),
  };
}

function raw(value: unknown): unknown {
  return rawOf(value) ?? null;
}

function shown(value: unknown, column?: ModelColumn): string | null {
  if (value == null) return null;
  if (column?.mask) return maskOf(raw(value), column.mask.style);
  const cipher = column && encryptionOf(column)?.cipher;
  if (cipher) return cipher.encrypt(String(value));
  if (value instanceof Masked || value instanceof Money) return value.toString();
  if (value instanceof Date) return value.toISOString();
  if (typeof value === 'string' || typeof value === 'bigint') return value.toString();
  if (Array.isArray(value) && column?.kind === 'choices') return value.join(', ');
  return JSON.stringify(value);
}
