import type { Cell } from '../sheets/cell.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import { cellError } from '../values/error-cell.js';
import { readText } from '../values/read-text.js';

/** The cell that a row has for a field. Joined columns give one text. */
export function cellOf({ cells }: TableRow, { columns }: Source): Cell {
  if (columns.length === 1) return cells[columns[0]!.index] ?? null;

  const words: string[] = [];
  for (const cell of columns.map(({ index }) => cells[index] ?? null)) {
    const text = cellError(cell) ?? readText(cell);
    // The part that cannot be read stands for the whole, which then fails for the same reason.
    if (typeof text !== 'string') return cell;
    if (text) words.push(text);
  }
  return words.join(' ') || null;
}

export function* filledCells(rows: readonly TableRow[], source: Source): Generator<Cell> {
  for (const row of rows) {
    const cell = cellOf(row, source);
    if (cell !== null) yield cell;
  }
}
