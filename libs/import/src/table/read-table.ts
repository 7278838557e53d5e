import { Problem } from 'keelson/core';
import { inBatches } from '../../../core/src/internal.js';
import { fromCsvText } from '../../../resources/src/internal.js';
import { type Cell, columnLetter } from '../sheets/cell.js';
import { limits, tooManyColumns, tooManyRows } from '../sheets/limits.js';
import type { Sheet, SheetRow } from '../sheets/sheet.js';
import { workbookTooLarge } from '../sheets/zip/archive.js';
import { cleanText } from '../values/cell-text.js';
import { findHeader } from './find-header.js';
import { endsWithTotals } from './totals-row.js';

/** What keeping one cell costs, beside its text. */
const SLOT_BYTES = 8;

export interface TableRow extends SheetRow {
  /** How many cells it had in the file, empty ones included. */
  width: number;
  /** The first filled cell to the right of the header. */
  stray?: { letter: string; cell: Cell };
}

/** A sheet cut down to its header and the filled rows under it. Text is cleaned, and blank cells are `null`. */
export interface Table {
  titles: SheetRow[];
  header: TableRow;
  rows: TableRow[];
  /** Rows that repeat the header, as printed reports do on each page. */
  repeatedHeaders: number;
  /** The numbers of a text file's rows that have more cells than the header, all of them empty. */
  longRows: number[];
  /** The number of a last row that only adds up the others. It is not among `rows`. */
  totalsRow?: number;
}

export interface TableOptions {
  isHeading: (text: string) => boolean;
  headerRow?: number;
  /** A text file's formula-like cells may have been defused, and its separators may have shifted a row. */
  isText: boolean;
  rowLimit: number;
  /** Stops quietly at the row limit instead of refusing the file. */
  sample?: boolean;
  onRows?: (count: number) => void;
}

/** Returns undefined for a sheet without a filled cell. */
export async function readTable(rows: Sheet['rows'], options: TableOptions): Promise<Table | undefined> {
  const builder = new TableBuilder(options);
  for await (const batch of rows) {
    for await (const some of inBatches(batch)) {
      for (const row of some) {
        builder.add(row);
        if (builder.size > options.rowLimit) return builder.finish();
      }
    }
    options.onRows?.(builder.size);
  }
  return builder.finish();
}

class TableBuilder {
  private readonly top: TableRow[] = [];
  private table: Table | undefined;
  private bytes = 0;

  constructor(private readonly options: TableOptions) {}

  get size(): number {
    return this.table?.rows.length ?? 0;
  }

  add(raw: SheetRow): void {
    const row = this.clean(raw);
    if (row.cells.length === 0) return;
    if (this.table) return this.addData(this.table, row);

    const { headerRow } = this.options;
    if (this.top.length === limits.titleRows) this.top.shift();
    this.top.push(row);
    if (headerRow ? row.number >= headerRow : this.top.length === limits.titleRows) this.start();
  }

  finish(): Table | undefined {
    if (this.top.length === 0) return undefined;
    const table = this.table ?? this.start();
    const { rowLimit, sample } = this.options;
    if (this.size > rowLimit && !sample) throw tooManyRows(rowLimit);
    if (endsWithTotals(table.rows)) table.totalsRow = table.rows.pop()!.number;
    return table;
  }

  private start(): Table {
    const { headerRow, isHeading } = this.options;
    const header = headerRow
      ? this.top.find((row) => row.number === headerRow)
      : findHeader(this.top, isHeading);
    if (!header) throw new Problem(422, 'empty_header_row', { row: headerRow! });
    if (header.cells.length > limits.columns) throw tooManyColumns();

    const at = this.top.indexOf(header);
    const table: Table = {
      titles: this.top.slice(0, at),
      header,
      rows: [],
      repeatedHeaders: 0,
      longRows: [],
    };
    for (const row of this.top.slice(at + 1)) this.addData(table, row);
    return (this.table = table);
  }

  private addData(table: Table, row: TableRow): void {
    const headings = table.header.cells;
    if (row.cells.length > headings.length) {
      const column = row.cells.findIndex((cell, at) => at >= headings.length && cell !== null);
      row.stray = { letter: columnLetter(column), cell: row.cells[column]! };
      row.cells = row.cells.slice(0, headings.length);
    } else if (headings.every((heading, at) => heading === row.cells[at])) {
      table.repeatedHeaders++;
      return;
    } else if (this.options.isText && row.width > table.header.width) table.longRows.push(row.number);
    this.spend(row.cells.length * SLOT_BYTES);
    table.rows.push(row);
  }

  private clean({ number, cells: raw }: SheetRow): TableRow {
    const cells = raw.map((cell) => {
      if (typeof cell !== 'string') return cell;
      this.spend(cell.length);
      return cleanText(this.options.isText ? fromCsvText(cell) : cell) || null;
    });
    while (cells.at(-1) === null) cells.pop();
    return { number, cells, width: raw.length };
  }

  /** A small workbook can point to one long shared string from every cell, so the table has a budget too. */
  private spend(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > limits.unpackedBytes) throw workbookTooLarge();
  }
}
