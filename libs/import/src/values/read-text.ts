import { Refusal } from '../../../resources/src/internal.js';
import { type Cell, isNumberCell } from '../sheets/cell.js';
import { cellText, decimalText } from './cell-text.js';

/** A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. */
const FIRST_CUT_NUMBER = 1e15;
/** How a long number looks once it has been through a spreadsheet and saved as CSV. */
const CUT_IN_TEXT = /^\d(?:[.,]\d+)?E\+\d\d$/i;
/** Digits typed on an East Asian keyboard. */
const WIDE_DIGITS = /^[\uff10-\uff19]+$/;

/** Reads a cell for a text field, where a number is only its digits: `06100`, never `6100.0`. */
export function readText(cell: Cell): string | Refusal {
  if (typeof cell === 'string') {
    if (WIDE_DIGITS.test(cell)) return cell.normalize('NFKC');
    return cell.length < 30 && CUT_IN_TEXT.test(cell) ? new Refusal('digits_lost') : cell;
  }
  if (!isNumberCell(cell)) return cellText(cell);
  const { number, text } = typeof cell === 'number' ? { number: cell, text: undefined } : cell;
  return Math.abs(number) >= FIRST_CUT_NUMBER ? new Refusal('digits_lost') : (text ?? decimalText(number));
}

/** Whether every cell is like `901.0`, as ids are after a program has taken their column for numbers. */
export function hasAddedPoints(cells: Iterable<Cell>): boolean {
  let idLike = false;
  for (const cell of cells) {
    if (typeof cell !== 'string' || !/^[1-9]\d{0,14}\.0$/.test(cell)) return false;
    idLike ||= cell.length >= '100.0'.length;
  }
  return idLike;
}
