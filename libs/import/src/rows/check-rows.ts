import type { Change, Resource } from 'keelson/core';
import { encryptAhead, inBatches } from '../../../core/src/internal.js';
import { RecordWriter } from '../../../resources/src/internal.js';
import { keyFields } from '../table/lay-out.js';
import { failDependents } from './dependencies.js';
import type { ImportRow } from './import-row.js';

/** Few, since the statement that is under way gets to the database a piece at each turn of the event loop. */
const ROWS_PER_TURN = 50;

/** Puts rows through what a form goes through: the one validator, and then the entity's rules. Each gets a new `change`, or fails. */
export async function checkRows(
  writer: RecordWriter,
  resource: Resource,
  rows: readonly ImportRow[],
): Promise<void> {
  const validate = rowValidator(writer, resource);
  for await (const batch of inBatches(rows, ROWS_PER_TURN)) {
    for (const row of batch) {
      row.change = validate(row, row.input);
      row.adoptErrors();
      if (row.stored && !row.stored.editable && row.writes)
        row.fail({ field: '', code: 'not_editable_by_you' });
      // The database is busy with the batch before this one.
      if (row.writes) encryptAhead(resource.model, row.change.values);
    }
  }
  failDependents(rows);

  const changing = rows.filter((row) => row.writes);
  await writer.checkRules(
    resource,
    changing.map(({ change }) => change!),
  );
  for (const row of changing) row.adoptErrors();
  failDependents(rows);
}

export function rowValidator(
  writer: RecordWriter,
  resource: Resource,
): (row: ImportRow, input: ImportRow['input']) => Change {
  // The key found the record, so it is the same, though perhaps not byte for byte.
  const withoutKey = Object.fromEntries(keyFields(resource).map(({ name }) => [name, undefined]));
  return ({ stored, id, number }, input) => {
    const change = writer.validate(resource, stored ? { ...input, ...withoutKey } : input, stored);
    if (!stored) change.values[resource.key.property] ??= id;
    change.row = number;
    return change;
  };
}
