import { Problem, readKey, type Resource } from 'keelson/core';
import { type ModelField } from '../../../core/src/internal.js';
import { readValue, Refusal } from '../../../resources/src/internal.js';
import type { ImportOptions } from '../api.js';
import { writableField } from '../table/map-columns.js';
import { cleanText } from '../values/cell-text.js';
import { fieldReader, type ReaderContext } from './field-reader.js';
import { ImportRow } from './import-row.js';
import type { RecordFinder } from './record-finder.js';
import { resolveRelation } from './resolve-relation.js';

/** Reads the `defaults` option. */
export async function readDefaults(
  resource: Resource,
  { defaults = {} }: ImportOptions,
  read: OptionReader,
): Promise<Map<ModelField, unknown>> {
  const values = new Map<ModelField, unknown>();
  for (const [name, given] of Object.entries(defaults)) {
    const option = `defaults.${name}`;
    const field = writableField(resource, name, option);
    if (given != null && given !== '') values.set(field, await read(field, given, option));
  }
  return values;
}

/** Reads a field's value from an option, or throws a 422 at that option. */
export type OptionReader = (field: ModelField, given: unknown, option: string) => Promise<unknown>;

/** A value may be shaped as the API takes it, or written as in a cell. */
export function optionReader(
  context: ReaderContext,
  finderFor: (field: ModelField) => RecordFinder,
): OptionReader {
  return async (field, given, option) => {
    const value =
      field.kind === 'relation'
        ? await findRecord(field, given, finderFor(field))
        : plain(field, given, context);
    const checked = value instanceof Refusal ? value : readValue(value, field);
    if (checked instanceof Refusal)
      throw Problem.invalid({ field: option, code: checked.code, params: checked.params });
    return value;
  };
}

function plain(field: ModelField, given: unknown, context: ReaderContext): unknown {
  if (typeof given === 'object' || !(readValue(given, field) instanceof Refusal)) return given;
  return fieldReader(
    field,
    context,
  )(typeof given === 'string' ? cleanText(given) : (given as number | boolean));
}

async function findRecord(field: ModelField, given: unknown, finder: RecordFinder): Promise<unknown> {
  if (typeof given === 'string') {
    const row = new ImportRow({ number: 0, cells: [], width: 0 });
    row.input[field.name] = cleanText(given);
    await resolveRelation(field, [row], finder);
    if (row.unmatched) return new Refusal('missing_record');
    return row.faults ? new Refusal(row.faults[0]!.code) : row.input[field.name];
  }
  const id = readKey((given as { id?: unknown }).id ?? given, field.column);
  const [record] = id === undefined ? [] : await finder.byId([id], { pickableOnly: true });
  return record ? { id: record.id, label: record.label } : new Refusal('missing_record');
}
