import { Problem, type Resource } from 'keelson/core';
import { isCollection, MASK } from '../../../core/src/internal.js';
import type { ColumnOutline, FileOutline } from '../api.js';
import type { SheetRow } from '../sheets/sheet.js';
import type { FileColumn } from '../table/columns.js';
import { isReadable } from '../table/map-columns.js';
import type { OpenTable, TableOpener } from '../table/table-opener.js';
import type { Upload } from '../upload.js';
import { cellText } from '../values/cell-text.js';

const SAMPLE_ROWS = 100;
const SAMPLES = 3;
const ROWS_BELOW_HEADER = 10;
const MAX_SAMPLE_LENGTH = 60;
const MAX_SHEETS_TRIED = 5;

export async function outlineFile(
  opener: TableOpener,
  resource: Resource,
  upload: Upload,
): Promise<FileOutline> {
  const table = await openLikeliestSheet(opener, resource, upload);
  const { sheet, titles, header, rows, columns } = table;
  const shown = (row: SheetRow, index: number): string =>
    row.number > header.number && isMasked(columns[index])
      ? MASK
      : cellText(row.cells[index]!).slice(0, MAX_SAMPLE_LENGTH);

  const outlines = columns.map((column): ColumnOutline => {
    const filled = rows.filter(({ cells }) => cells[column.index] != null);
    const samples = [...new Set(filled.map((row) => shown(row, column.index)))].slice(0, SAMPLES);
    return { heading: column.heading, field: suggestion(resource, column, columns), samples };
  });
  const state = columns.find(({ meaning }) => meaning === 'state');
  return {
    sheet: sheet.name,
    sheets: sheet.siblings,
    headerRow: header.number,
    assumedEncoding: sheet.assumedEncoding,
    topRows: [...titles, header, ...rows.slice(0, ROWS_BELOW_HEADER)].map((row) => ({
      row: row.number,
      cells: row.cells.flatMap((cell, index) => (cell === null ? [] : shown(row, index))),
    })),
    stateColumn: state?.heading,
    columns: outlines.filter(
      ({ samples }, index) => columns[index] !== state && (columns[index]!.titled || samples.length > 0),
    ),
  };
}

/** Unless a sheet is named, passes over empty sheets and notes for one that has known headings. */
async function openLikeliestSheet(
  opener: TableOpener,
  resource: Resource,
  upload: Upload,
): Promise<OpenTable> {
  if (upload.options?.sheet !== undefined) return opener.open(resource, upload, SAMPLE_ROWS);
  let firstFilled: OpenTable | undefined;
  for (let sheet = 1, sheets = 1; sheet <= Math.min(sheets, MAX_SHEETS_TRIED); sheet++) {
    try {
      const table = await opener.open(
        resource,
        { ...upload, options: { ...upload.options, sheet } },
        SAMPLE_ROWS,
      );
      if (table.recognised) return table;
      firstFilled ??= table;
      sheets = table.sheet.siblings.length;
    } catch (error) {
      if (!(error instanceof Problem && error.code === 'wrong_sheet')) throw error;
      sheets = (error.details.members?.sheets as string[]).length;
    }
  }
  if (!firstFilled) throw new Problem(422, 'empty_file');
  return firstFilled;
}

function suggestion(resource: Resource, column: FileColumn, columns: FileColumn[]): ColumnOutline['field'] {
  const { meaning } = column;
  if (meaning === 'messages') return null;
  const usable = typeof meaning === 'object' && isReadable(resource, meaning);
  return usable && columns.find((other) => other.meaning === meaning) === column ? meaning.name : undefined;
}

function isMasked(column: FileColumn | undefined): boolean {
  if (typeof column?.meaning !== 'object') return false;
  const fields = isCollection(column.meaning) ? column.meaning.table.fields : [column.meaning];
  return fields.some((field) => field.column.mask);
}
