import type { Resource } from 'keelson/core';
import type { RecordWriter } from '../../../resources/src/internal.js';
import { keyFields } from '../table/lay-out.js';
import { rowValidator } from './check-rows.js';
import type { ImportRow } from './import-row.js';

/** A result lists only the first error of later rows. */
const MAX_ROWS = 5_000;

/**
 * Rules only see a change that has no error yet, so one bad cell would hide their objections until the next upload.
 * This checks each failed row again without its bad cells, until no more turn up. Call it once the valid rows are
 * written. A row that lacks a required value cannot be shown to a rule.
 */
export async function findFurtherFaults(
  writer: RecordWriter,
  resource: Resource,
  all: readonly ImportRow[],
): Promise<void> {
  const validate = rowValidator(writer, resource);
  const keys = keyFields(resource);
  // Without its key, or with a default in place of what the file meant, a row would be taken for another.
  const dispensable = new Set(
    resource.fields
      .filter((field) => !field.required && !field.default && !keys.includes(field))
      .map(({ name }) => name),
  );
  const canBeChecked = ({ id, stored, faults }: ImportRow): boolean =>
    id !== undefined && stored?.editable !== false && faults!.every(({ field }) => dispensable.has(field));

  let rows = all.filter((row) => row.failed).slice(0, MAX_ROWS);
  while ((rows = rows.filter(canBeChecked)).length > 0) {
    const changes = rows.map((row) =>
      validate(row, Object.fromEntries(Object.entries(row.input).filter(([name]) => !row.hasFault(name)))),
    );
    await writer.checkRules(resource, changes);
    rows = rows.filter((row, at) => {
      const known = row.faults!.length;
      row.adoptErrors(changes[at]);
      // A rule that remembers the changes it has passed must not count on this one being saved.
      changes[at]!.errors.push(row.faults![0]!);
      return row.faults!.length > known;
    });
  }
}
