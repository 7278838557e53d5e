import type { RecordId } from 'keelson/core';
import {
  inBatches,
  looksMasked,
  MAX_ITEMS,
  type ModelField,
  type RowsField,
} from '../../../core/src/internal.js';
import { comparable, type Item, readValue, Refusal, splitParts } from '../../../resources/src/internal.js';
import { shownValue } from '../results/shown-value.js';
import { fieldReader } from '../rows/field-reader.js';
import { cleanText } from '../values/cell-text.js';
import { findNamed } from './find-named.js';
import type { ListCell, ListContext } from './list-reader.js';

/** Reads cells with a child row on each line, and its fields in order: `Licence | 3 | 100.00 EUR`. */
export async function readRowCells(
  list: RowsField,
  cells: readonly ListCell[],
  context: ListContext,
): Promise<void> {
  const fields = list.table.fields.filter(({ readOnly }) => !readOnly);
  const read = linesReader(list, context);
  const all: Item[][] = [];
  for await (const batch of inBatches(cells)) all.push(...batch.map(read));

  for (const field of fields.filter(({ kind }) => kind === 'relation')) {
    const naming = all.map((lines) => lines.filter((line) => typeof line[field.name] === 'string'));
    const namings = cells.map(({ stored }, index) => ({
      names: naming[index]!.map((line) => line[field.name] as string),
      current: stored.flatMap((row) => (row[field.name] as RecordId | null) ?? []),
    }));
    for (const [index, records] of (await findNamed(field, namings, context.finderFor(field))).entries())
      for (const [at, record] of records.entries()) naming[index]![at]![field.name] = record;
  }
  for await (const batch of inBatches([...cells.entries()]))
    for (const [index, cell] of batch) settle(list, fields, cell, all[index]!);
}

/** An empty part gives `null`, and one that is left off the end of its line gives nothing. A mask stays as it is. */
function linesReader(list: RowsField, context: ListContext): (cell: ListCell) => Item[] {
  const { fields } = list.table;
  const readers = fields.map((field) => fieldReader(field, context));
  const labels = fields.map((field) => context.translator.fieldLabel(context.locale, field)).join(' | ');
  const readLine = (parts: string[]): Item => {
    const line: Item = {};
    for (const [index, part] of parts.map(cleanText).entries()) {
      const { name, readOnly, column } = fields[index]!;
      if (readOnly) continue;
      line[name] = part === '' ? null : column.mask && looksMasked(part) ? part : readers[index]!(part);
    }
    return line;
  };
  return ({ row, text }) => {
    const lines = splitParts(text, '|');
    const line = lines.findIndex((parts) => parts.length > fields.length) + 1;
    if (lines.length > MAX_ITEMS) row.refuse(list, new Refusal('too_many', { max: MAX_ITEMS }));
    else if (line > 0) row.refuse(list, new Refusal('too_many_parts', { line, parts: labels }));
    return row.hasFault(list.name) ? [] : lines.map(readLine);
  };
}

/** A line that says what a stored row does is that row. Another takes over the row in its place, if that is free. */
function settle(list: RowsField, fields: ModelField[], cell: ListCell, lines: Item[]): void {
  const refuse = (index: number, { name }: ModelField, { code, params }: Refusal): void =>
    cell.row.fail({ field: list.name, path: `${list.name}.${index}.${name}`, code, params });
  const masked = fields.filter(({ column }) => column.mask);
  const values = lines.map((line, index) => {
    const row: Item = {};
    for (const field of fields) {
      const given = line[field.name];
      const isRead =
        given == null || given instanceof Refusal || (masked.includes(field) && looksMasked(given));
      const value = isRead ? given : readValue(given, field);
      if (value instanceof Refusal) refuse(index, field, value);
      else row[field.name] = field.kind === 'relation' && !field.asCode ? given : value;
    }
    return row;
  });
  if (lines.length === 0 || cell.row.hasFault(list.name)) return;

  const free = new Set(cell.stored);
  const claim = (row?: Item): Item | undefined => (row && free.delete(row) ? row : undefined);
  const same = values.map((line) => claim([...free].find((row) => saysSame(fields, line, row))));
  cell.shown = values;
  cell.input = lines.map((line, index) => {
    const row = same[index];
    if (row) return { id: row.id, ...Object.fromEntries(masked.map(({ name }) => [name, line[name]])) };
    // Nothing says for certain which row a changed line was, and a masked value must not end up in another.
    for (const field of masked.filter(({ name }) => looksMasked(line[name])))
      refuse(index, field, new Refusal('mask_as_value'));
    const replaced = cell.stored[index];
    const isWhole = fields.every(({ name }) => line[name] !== undefined);
    const holdsMasked = masked.some(({ name }) => replaced?.[name] != null);
    return { id: isWhole && !holdsMasked ? claim(replaced)?.id : undefined, ...line };
  });
}

/** A masked value is compared only by its mask, so that no result depends on a guess at it. */
function saysSame(fields: ModelField[], line: Item, row: Item): boolean {
  return fields.every((field) => {
    const [given, stored] = [line[field.name], row[field.name]];
    if (field.column.mask) return !looksMasked(given) || given === shownValue(field, stored);
    return given === undefined || comparable(field, given) === comparable(field, stored);
  });
}
