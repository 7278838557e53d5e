import type { Cell } from '../sheets/cell.js';
import type { SheetRow } from '../sheets/sheet.js';

/**
 * Picks the header from a sheet's first filled rows: the one that names the most fields, or else the first that
 * is as wide as the table. Titles, export details and group headings above it name few or none.
 */
export function findHeader<Row extends SheetRow>(
  rows: Row[],
  isHeading: (text: string) => boolean,
): Row | undefined {
  const scored = rows.map((row) => ({
    row,
    width: row.cells.filter((cell) => cell !== null).length,
    known: new Set(row.cells.filter((cell) => typeof cell === 'string' && isHeading(cell))).size,
  }));
  // One known word proves little under a row that is just as wide: "Manager" is also a job title.
  const likely = scored.filter(
    ({ known, width }, at) =>
      known > 1 ||
      (known === 1 && (width === 1 || scored.slice(0, at).every((above) => above.width < width))),
  );
  const [best] = likely.sort((a, b) => b.known - a.known || b.width - a.width);
  if (best) return best.row;

  const widest = Math.max(...scored.map(({ width }) => width));
  return scored.find(({ width }) => width > widest / 2)?.row;
}

/** Whether a row can be quoted as headings. A row of data may hold values that no message should repeat. */
export function looksLikeHeadings(cells: Cell[]): boolean {
  const filled = cells.filter((cell) => cell !== null);
  return filled.every(
    (cell) => typeof cell === 'string' && /\p{L}/u.test(cell) && !/@|\d{5}|\d[ ./-]\d/.test(cell),
  );
}
