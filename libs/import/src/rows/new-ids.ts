import { randomBytes, randomFillSync } from 'node:crypto';
import { readKey, type RecordId, type Resource, SetupError, sql, type UnitOfWork } from 'keelson/core';
import { defaultOf } from '../saving/statements.js';
import type { ImportRow } from './import-row.js';

/** Gives new rows their ids before anything is written, so that a relation can point to a later row. */
export async function assignIds(
  unit: UnitOfWork,
  resource: Resource,
  rows: readonly ImportRow[],
): Promise<void> {
  const { key } = resource;
  const keyField = resource.fields.find((field) => field.column === key && !field.readOnly);
  const ids = keyField
    ? rows.map(({ input }) => readKey(input[keyField.name], key))
    : await generate(unit, resource, rows.length);
  rows.forEach((row, at) => (row.id = ids[at]));
}

async function generate(unit: UnitOfWork, { key, model }: Resource, count: number): Promise<RecordId[]> {
  if (key.sqlType === 'uuid' && key.metadata.isGenerated) return ascendingUuids(count);
  const next = key.metadata.isGenerated
    ? sql`nextval(pg_get_serial_sequence(${model.table}, ${key.name}))`
    : defaultOf(key);
  if (!next)
    throw new SetupError(`${model.name} cannot be imported: its key is not generated, and is not a field.`);
  const found = await unit.query<{ id: RecordId }>(
    sql`SELECT (${next})::${sql.raw(key.sqlType)} AS id FROM generate_series(1, ${count}::int)`,
  );
  return found.map(({ id }) => id);
}

/** Random version 4 UUIDs, sorted by their first word, because an index takes neighbours faster than strangers. */
function ascendingUuids(count: number): string[] {
  const bytes = randomBytes(16 * count);
  return Array.from(randomFillSync(new Uint32Array(count)).sort(), (word, index) => {
    const at = 16 * index;
    bytes.writeUInt32BE(word, at);
    bytes[at + 6] = (bytes[at + 6]! & 0x0f) | 0x40;
    bytes[at + 8] = (bytes[at + 8]! & 0x3f) | 0x80;
    const hex = bytes.toString('hex', at, at + 16);
    return [hex.slice(0, 8), hex.slice(8, 12), hex.slice(12, 16), hex.slice(16, 20), hex.slice(20)].join('-');
  });
}
