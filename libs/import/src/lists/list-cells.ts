import type { Collection, ModelField } from '../../../core/src/internal.js';
import { splitParts } from '../../../resources/src/internal.js';
import { isNullWord } from '../rows/source-cells.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import { cellText } from '../values/cell-text.js';

/** Three times what a spreadsheet's cell holds. */
export const MAX_LIST_LENGTH = 100_000;

/** The text that a row has for child rows or links. Joined columns give a line each. */
export function listText({ cells }: TableRow, { columns }: Source<Collection>): string {
  return columns
    .map(({ index }) => cells[index] ?? null)
    .filter((cell) => cell !== null && !isNullWord(cell))
    .map(cellText)
    .join('\n');
}

/** The values in a column of child rows, each with its field. Links have none. */
export function* partsOf(
  rows: readonly TableRow[],
  source: Source<Collection>,
): Generator<[ModelField, string]> {
  if (source.field.kind !== 'rows') return;
  for (const row of rows)
    for (const parts of splitParts(listText(row, source).slice(0, MAX_LIST_LENGTH), '|'))
      for (const [index, field] of source.field.table.fields.entries())
        if (parts[index]) yield [field, parts[index]];
}
