import type { ExportFile } from 'keelson/core';
import { BYTE_ORDER_MARK, csvLines } from '../sheets/csv.js';
import { toCsvText } from '../sheets/csv-text.js';
import type { CellFormat } from './cell-format.js';

export async function* writeCsv({ columns, rows }: ExportFile, format: CellFormat): AsyncGenerator<string> {
  // Where the comma is the decimal mark, Excel splits lines at semicolons.
  const separator = format.decimalMark === ',' ? ';' : ',';
  const cell = (value: unknown, index: number): string => {
    const text = format.text(value, columns[index]?.kind ?? 'text');
    return typeof value === 'number' ? text : toCsvText(text);
  };
  const line = (row: readonly unknown[]): string[] => row.map(cell);

  yield BYTE_ORDER_MARK + csvLines([columns.map(({ label }) => toCsvText(label))], separator);
  for await (const batch of rows) yield csvLines(batch.map(line), separator);
}
