import type { Cell } from '../sheets/cell.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import { cellError } from '../values/error-cell.js';
import { readText } from '../values/read-text.js';

/** How database exports write an empty value. `Null` is not among them: it is a surname. */
export function isNullWord(cell: Cell): boolean {
  return cell === 'NULL' || cell === 'null' || cell === '\\N';
}

/** The cell that a row has for a field. Joined columns give one text. `onNullWord` hears of each that is read as empty. */
export function cellOf({ cells }: TableRow, { field, columns }: Source, onNullWord?: () => void): Cell {
  if (columns.length === 1) {
    const cell = cells[columns[0]!.index] ?? null;
    if (!isNullWord(cell) || field.choices?.includes(cell as string)) return cell;
    onNullWord?.();
    return null;
  }

  const words: string[] = [];
  for (const cell of columns.map(({ index }) => cells[index] ?? null)) {
    const text = cellError(cell) ?? readText(cell);
    // The part that cannot be read stands for the whole, which then fails for the same reason.
    if (typeof text !== 'string') return cell;
    if (text) words.push(text);
  }
  const kept = isNameInCapitals(words) ? words : words.filter((word) => !isNullWord(word));
  if (kept.length < words.length) onNullWord?.();
  return kept.join(' ') || null;
}

export function* filledCells(rows: readonly TableRow[], source: Source): Generator<Cell> {
  for (const row of rows) {
    const cell = cellOf(row, source);
    if (cell !== null) yield cell;
  }
}

/** `JENNIFER` and `NULL`, as a system that writes everything in capitals has that name. */
function isNameInCapitals(words: string[]): boolean {
  return words.length === 2 && words[0] !== words[1] && words.every((word) => /^[\p{Lu} '-]+$/u.test(word));
}
