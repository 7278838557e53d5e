import { foldHeading } from '../../../core/src/internal.js';
import { type Cell, isNumberCell } from '../sheets/cell.js';
import type { SheetRow } from '../sheets/sheet.js';
import { splitMoney } from '../values/read-money.js';
import { readNumber } from '../values/read-number.js';

const LABEL = /^(?:(?:grand|sub)?totals?|sum|(?:genel|ara)?toplam|(?:gesamt)?summe|gesamt)$/;
const MARKS = ['.', ','] as const;

/**
 * Whether the last row begins with a word such as `Total`, and has a figure that is the sum of its column. The word
 * alone proves nothing, since a company can have that name.
 */
export function endsWithTotals(rows: SheetRow[]): boolean {
  const last = rows.at(-1)?.cells ?? [];
  const label = last.find((cell) => cell !== null);
  if (typeof label !== 'string' || !LABEL.test(foldHeading(label))) return false;

  const above = rows.slice(0, -1);
  // The file's decimal mark is not settled yet, so either may give the sum.
  return MARKS.some((mark) =>
    last.some((cell, column) => {
      const total = figure(cell, mark);
      if (!total) return false;
      const sum = above.reduce((sum, { cells }) => sum + (figure(cells[column] ?? null, mark) || 0), 0);
      return Math.abs(sum - total) < 0.01;
    }),
  );
}

/** Returns NaN for a cell that holds no number. */
function figure(cell: Cell, mark: (typeof MARKS)[number]): number {
  if (isNumberCell(cell)) return typeof cell === 'number' ? cell : cell.number;
  if (typeof cell !== 'string') return NaN;
  const digits = readNumber(splitMoney(cell).amount, { value: mark, source: 'option', mattered: false });
  return typeof digits === 'string' ? Number(digits) : NaN;
}
