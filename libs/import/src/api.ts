/** What the import routes take and answer. */

export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type DecimalMark = '.' | ',';
export type FileFormat = 'csv' | 'xlsx';

export interface ImportOptions {
  /** `create`, the default, fails a row whose key is taken. `upsert` updates that record instead. */
  mode?: 'create' | 'upsert';
  /** Saves nothing unless every row is valid. */
  allOrNothing?: boolean;
  /** A worksheet's name, or its position among the visible ones, from 1. */
  sheet?: string | number;
  /** The sheet's own number for the row that holds the headings. */
  headerRow?: number;
  /** Heading to field name, or to `null` to skip the column. */
  columns?: Record<string, string | null>;
  /** Field name to the headings whose cells are joined with spaces to make its value. */
  join?: Record<string, string[]>;
  /** Field name to the value that new records get where the file has none. */
  defaults?: Record<string, unknown>;
  encoding?: string;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** For the error report: the rows to put in it. After an import, its saved rows would now fail as taken too. */
  reportRows?: number[];
}

export interface RowErrorJson {
  /** The spreadsheet's own row number. */
  row: number;
  /** The column's heading in the file, or `null` when the row as a whole is at fault. */
  column: string | null;
  code: string;
  message: string;
}

export interface WarningJson {
  code: string;
  message: string;
  column?: string;
}

export type RowOutcome = 'created' | 'updated' | 'unchanged' | 'failed';

/** A row as it was understood: its values by field name, with masked fields masked. */
export interface PreviewRowJson {
  _row: number;
  _outcome: RowOutcome;
  [field: string]: unknown;
}

export interface ImportResult {
  created: number;
  updated: number;
  unchanged: number;
  failed: number;
  /** Valid rows that `allOrNothing` keeps out because others failed. */
  withheld: number;
  errors: RowErrorJson[];
  warnings: WarningJson[];
  /** The first ten rows. */
  preview: PreviewRowJson[];
  /** The choices that the file was read with, where another choice would have changed a value. */
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** A line of an `application/x-ndjson` answer, before the last. The total is unknown while reading. */
export interface ImportProgress {
  phase: 'reading' | 'checking' | 'saving';
  done: number;
  total?: number;
}

export interface ColumnOutline {
  /** Unique in the file: a repeat is `Name (2)`, and a column without a heading is its letter, `(C)`. */
  heading: string;
  /** The field that the heading names, `null` if the column is skipped, and absent if that is for the user to say. */
  field?: string | null;
  samples: string[];
}

/** `POST …/import/outline`: what a user needs in order to choose the sheet and the header, and to map columns. */
export interface FileOutline {
  sheet: string;
  sheets: string[];
  headerRow: number;
  topRows: { row: number; cells: string[] }[];
  columns: ColumnOutline[];
  assumedEncoding?: string;
}
