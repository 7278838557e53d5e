import { inBatches } from '../../../core/src/internal.js';
import {
  BYTE_ORDER_MARK,
  csvLines,
  toCsvText,
  Workbook,
  type WorkbookCell,
} from '../../../resources/src/internal.js';
import { cellText } from '../values/cell-text.js';
import { type Cell, isNumberCell } from './cell.js';

export async function writeCsv(rows: Cell[][], separator = ','): Promise<Buffer> {
  const parts = [BYTE_ORDER_MARK, /[,;\t]/.test(separator) ? '' : `sep=${separator}\r\n`];
  const texts = (row: Cell[]): string[] => row.map((cell) => toCsvText(cellText(cell)));
  for await (const batch of inBatches(rows)) parts.push(csvLines(batch.map(texts), separator));
  return Buffer.from(parts.join(''));
}

/** Keeps each cell's type. */
export async function writeXlsx(rows: Cell[][], sheetName = ''): Promise<Buffer> {
  const headings = rows.find((row) => row.length > 0) ?? [];
  const workbook = new Workbook(sheetName, headings.map(cellText));
  for await (const batch of inBatches(rows)) workbook.add(batch.map((row) => row.map(workbookCell)));
  return workbook.bytes();
}

function workbookCell(cell: Cell): WorkbookCell {
  if (typeof cell !== 'object' || cell === null || 'error' in cell) return cell;
  if (isNumberCell(cell)) {
    // Text would hide that a long number has already lost digits.
    if (cell.text !== undefined) return cell.number < 1e15 ? cell.text : cell.number;
    return { number: cell.number, format: `#,##0.00#### "${cell.currency}"` };
  }
  if ('time' in cell) return cellText(cell);
  return Workbook.dateCell(cell.date, { withTime: !cell.date.endsWith('T00:00:00') }) ?? cellText(cell);
}
