import type { Resource } from 'keelson/core';
import type { RecordSet } from '../../../audit/src/internal.js';
import { type ModelField, storedFields } from '../../../core/src/internal.js';
import { isMaskedInPart } from '../map/columns.js';

export interface Person {
  readonly resource: Resource;
  readonly id: string;
  readonly label: string;
  readonly details: string[];
  /** Their record was deleted, and only the audit trail still has it. */
  readonly deleted: boolean;
}

export type PersonKey = Pick<Person, 'resource' | 'id'>;

/** The fields that identify a person: the label, the lookup fields, and those that are masked in part. */
export function identifyingFields({ model, labelField, declaration }: Resource): ModelField[] {
  return storedFields(model).filter(
    (field) => field === labelField || declaration.lookupBy?.includes(field.name) || isMaskedInPart(field),
  );
}

export function mergeRecords(sets: readonly RecordSet[]): RecordSet {
  const merged = new Map<string, string[]>();
  for (const [model, ids] of sets.flatMap((set) => [...set]))
    if (ids.length > 0) merged.set(model, [...new Set([...(merged.get(model) ?? []), ...ids])]);
  return merged;
}

export function contains(records: RecordSet): (place: { model: string; record: string }) => boolean {
  const ids = new Map([...records].map(([model, list]) => [model, new Set(list)]));
  return ({ model, record }) => ids.get(model)?.has(record) ?? false;
}
