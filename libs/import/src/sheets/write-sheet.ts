import { defuseFormula } from 'keelson/core';
import { inBatches } from '../batches.js';
import { cellText } from '../values/cell-text.js';
import { type Cell, isNumberCell } from './cell.js';
import { limits } from './limits.js';
import { withXlsxPackage } from './xlsx-package.js';

const WRITE = `
  const rows = input.batches.flatMap((batch) => JSON.parse(batch));
  const sheet = xlsx.utils.aoa_to_sheet(rows, { dense: true });
  sheet['!cols'] = input.widths.map((wch) => ({ wch }));
  const book = xlsx.utils.book_new();
  xlsx.utils.book_append_sheet(book, sheet, input.name);
  return xlsx.write(book, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true });`;
const UNIX_EPOCH_SERIAL = 25_569;
const DAY_MS = 86_400_000;

/** With a byte order mark, without which Excel does not take the file for UTF-8. */
export async function writeCsv(rows: Cell[][], separator = ','): Promise<Buffer> {
  const parts = ['\ufeff', /[,;\t]/.test(separator) ? '' : `sep=${separator}\r\n`];
  const quoted = (cell: Cell): string => {
    const text = defuseFormula(cellText(cell));
    return /[",;\t\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  for await (const batch of inBatches(rows))
    parts.push(...batch.map((row) => `${row.map(quoted).join(separator)}\r\n`));
  return Buffer.from(parts.join(''));
}

/** Keeps each cell's type. Text is written as text, which no spreadsheet runs as a formula. */
export async function writeXlsx(rows: Cell[][], sheetName = 'Sheet1'): Promise<Buffer> {
  const batches: string[] = [];
  for await (const batch of inBatches(rows))
    batches.push(JSON.stringify(batch.map((row) => row.map(packageCell))));
  const name = sheetName.replace(/[\\/?*[\]:]/g, ' ').slice(0, 31) || 'Sheet1';
  const widths = (rows.find((row) => row.length > 0) ?? []).map((heading) =>
    Math.min(40, Math.max(14, cellText(heading).length + 4)),
  );
  return Buffer.from(await withXlsxPackage<Uint8Array>(WRITE, { name, batches, widths }));
}

/** A cell as the `xlsx` package takes it. */
function packageCell(cell: Cell): unknown {
  // A reader takes `_x0041_` for an escaped letter, unless its underscore is escaped in turn.
  if (typeof cell === 'string')
    return cell.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_').slice(0, limits.cellLength);
  if (typeof cell !== 'object' || cell === null) return cell;
  if (isNumberCell(cell)) {
    // Text would hide that a long number has already lost digits.
    if (cell.text !== undefined) return cell.number < 1e15 ? cell.text : cell.number;
    return { t: 'n', v: cell.number, z: `#,##0.00#### "${cell.currency}"` };
  }
  if ('error' in cell) return { t: 'e', v: cell.error === '#N/A' ? 42 : 15 };
  if (!('date' in cell) || cell.date < '1900-03') return cellText(cell);
  const serial = Date.parse(`${cell.date}Z`) / DAY_MS + UNIX_EPOCH_SERIAL;
  if (Number.isNaN(serial)) return cellText(cell);
  return { t: 'n', v: serial, z: Number.isInteger(serial) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss' };
}
