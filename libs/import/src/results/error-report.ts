import { inBatches } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import type { ImportRow } from '../rows/import-row.js';
import { isDateKind, isNumberKind } from '../rows/settle-conventions.js';
import type { Cell } from '../sheets/cell.js';
import type { FileColumn } from '../table/columns.js';
import { withNotation } from '../table/notation.js';
import type { OpenTable } from '../table/table-opener.js';
import { cellText } from '../values/cell-text.js';
import type { Convention } from '../values/convention.js';
import { describeFaults, type Outcome, type Wording } from './describe-result.js';

/** The failed rows under the file's own headings, each with its messages in a column that an import skips. */
export async function reportRows(
  table: OpenTable,
  outcome: Outcome,
  wording: Wording,
  { reportRows: chosen, headerRow = 1 }: ImportOptions,
): Promise<Cell[][]> {
  const numbers = new Set(chosen);
  const rows = outcome.rows.filter((row) => (chosen ? numbers.has(row.number) : row.failed));
  const phrase = (key: string, row = 0): string => wording.translator.translate(wording.locale, key, { row });
  const columns = table.columns.filter(({ meaning }) => meaning !== 'messages');
  const headings = columns.map((column) => headingOf(column, table, outcome, rows));
  const report: Cell[][] = [
    // The header stays where the options say that it is, so that the same options import the report.
    ...Array.from({ length: headerRow - 1 }, () => []),
    [...headings, phrase('import.report.messages')],
  ];

  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      const { cells, stray } = row.source;
      const messages = describeFaults(row, outcome, wording).map(({ column, message }) =>
        column ? `${column}: ${message}` : message,
      );
      report.push([
        ...columns.map(({ index }) => cells[index] ?? null),
        [phrase('import.report.row', row.number), ...messages].join(' '),
        ...(stray ? [stray.cell] : []),
      ]);
    }
  }
  return report;
}

/**
 * The rows that settled how `04/03/2020` or `1.500` is read may not be in the report, and a cell is corrected in the
 * way that its file is written. So the heading says which way that is.
 */
function headingOf(column: FileColumn, { header }: OpenTable, outcome: Outcome, rows: ImportRow[]): Cell {
  const heading = header.cells[column.index]!;
  const field = outcome.sources.find(({ columns }) => columns[0] === column)?.field;
  if (!field || !column.titled) return heading;
  const { dateOrder, decimalMark } = outcome.conventions;
  if (isDateKind(field.kind) && wasSettled(dateOrder))
    return withNotation(cellText(heading), dateOrder.value);
  if (!isNumberKind(field.kind) || !wasSettled(decimalMark)) return heading;
  const hasFailed = rows.some((row) => row.hasFault(field.name));
  return hasFailed || decimalMark.mattered ? withNotation(cellText(heading), decimalMark.value) : heading;
}

function wasSettled({ source }: Convention<unknown>): boolean {
  return source === 'file' || source === 'option';
}
