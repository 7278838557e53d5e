import type { ModelField } from '../../../../core/src/internal.js';
import { joinParts } from '../../sheets/list-cell.js';
import type { Exporting, Item } from '../collection-kind.js';

/** Writes each row on a line of the cell, with its fields in order: `Licence | 3 | 100.00 EUR`. */
export async function rowsCell(
  fields: readonly ModelField[],
  { format, cellOf }: Exporting,
): Promise<(rows: Item[]) => string> {
  const parts: ((row: Item) => string)[] = [];
  for (const field of fields) {
    const cell = await cellOf(field);
    parts.push((row) => format.text(cell(row[field.name]), field.column.mask ? 'text' : field.kind));
  }
  return (rows) =>
    rows
      .map((row) =>
        joinParts(
          parts.map((part) => part(row)),
          ' | ',
        ),
      )
      .join('\n');
}
