import type { FieldMeta, RecordJson } from '#api/core';

export type Row = Record<string, unknown>;

const NEW = 'new:';
let rowsMade = 0;

export function rowsOf(value: unknown): Row[] {
  return (value ?? []) as Row[];
}

/** Its id only tells it apart in the form. A draft can outlive the page, so the time is a part of it. */
export function newRow({ fields = [] }: FieldMeta): Row {
  const values = fields
    .filter(({ readOnly }) => !readOnly)
    .map(({ name, kind, default: preset }) => [name, preset ?? (kind === 'boolean' ? false : null)]);
  return { ...Object.fromEntries(values), id: `${NEW}${Date.now()}:${++rowsMade}` } as Row;
}

/** Rows as the API takes them. One that the record does not have, or no longer has, is sent as new. */
export function rowsToSend(rows: unknown, stored: unknown): Row[] {
  const known = rowsOf(stored).map(({ id }) => id);
  return rowsOf(rows).map(({ id, ...values }) => (known.includes(id) ? { id, ...values } : values));
}

/** One field of a stored row as if it were the record's own, under the name by which it is revealed. */
export function asOwnField(
  record: RecordJson,
  rows: FieldMeta,
  row: Row,
  field: FieldMeta,
): { record: RecordJson; field: FieldMeta } {
  const name = `${rows.name}.${String(row.id)}.${field.name}`;
  return { record: { ...record, [name]: row[field.name] }, field: { ...field, name } };
}
