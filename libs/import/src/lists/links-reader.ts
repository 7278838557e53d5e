import type { RecordId } from 'keelson/core';
import { type LinksField, MAX_ITEMS, type ModelField } from '../../../core/src/internal.js';
import { Refusal, splitParts } from '../../../resources/src/internal.js';
import { cleanText } from '../values/cell-text.js';
import { findNamed } from './find-named.js';
import type { ListCell, ListContext } from './list-reader.js';

/** One link, as a relation. */
export function linkField({ name, model, link, target }: LinksField): ModelField {
  return { name, model, kind: 'relation', required: false, column: { ...link, target } };
}

/** Reads cells such as `Partner, Key account`. A name that finds no record is noted in the row's `unmatched`. */
export async function readLinkCells(
  field: LinksField,
  cells: readonly ListCell[],
  context: ListContext,
): Promise<void> {
  const namings = cells.map(({ row, text, stored }) => {
    const names = splitParts(text, ',;').flat().map(cleanText).filter(Boolean);
    if (names.length > MAX_ITEMS) row.refuse(field, new Refusal('too_many', { max: MAX_ITEMS }));
    return { names: names.length > MAX_ITEMS ? [] : names, current: stored.map(({ id }) => id as RecordId) };
  });
  const link = linkField(field);
  const found = await findNamed(link, namings, context.finderFor(link));
  for (const [index, cell] of cells.entries()) {
    const links = found[index]!.flatMap((record, at) => {
      if (!(record instanceof Refusal)) return { ...record };
      if (record.code !== 'missing_record') cell.row.refuse(field, record);
      else (cell.row.unmatched ??= []).push({ field: field.name, text: namings[index]!.names[at]! });
      return [];
    });
    if (links.length > 0) cell.input = cell.shown = links;
  }
}
