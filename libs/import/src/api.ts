import { z } from 'zod';
import { effectSchema, relationSchema } from '../../core/src/api.js';

export const dateOrderSchema = z.enum(['dmy', 'mdy', 'ymd']);
export type DateOrder = z.infer<typeof dateOrderSchema>;

export const decimalMarkSchema = z.enum(['.', ',']);
export type DecimalMark = z.infer<typeof decimalMarkSchema>;

export type FileFormat = 'csv' | 'xlsx';

/** Which value a conflict ends with: the file's, or the one that is stored. */
export const sideSchema = z.enum(['file', 'stored']);
export type Side = z.infer<typeof sideSchema>;

/** What the import routes take. `runOptions` checks it against the limits of the server. */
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
  /** The fields that an empty cell empties in a stored record. Any other empty cell keeps the stored value. */
  clear?: string[];
  /** `leave-empty` imports a row without an optional link whose record is not found. It fails by default. */
  unmatched?: 'fail' | 'leave-empty';
  /** Whether keys that differ only by leading zeros or case are the `same` or `different`. Such a row fails by default. */
  similarKeys?: 'fail' | 'same' | 'different';
  encoding?: string;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** Field name to what the file's words stand for: a choice, a record's name or `{id}`, or `null` for empty. */
  values?: Record<string, Record<string, unknown>>;
  /** For a cell of an export that both the file and someone else have changed. By default it fails its row. */
  onConflict?: Side | 'fail';
  /** Settles single conflicts, ahead of `onConflict`. */
  decisions?: { row: number; field: string; use: Side }[];
  /** Which rows the result's `changes` has. By default, the first 100 that change something. */
  changes?: { outcome?: RowOutcome; offset?: number; limit?: number };
  /** For the error report: the rows to put in it. After an import, its saved rows would now fail as taken too. */
  reportRows?: number[];
}

const rowError = z.object({
  row: z.int().describe('The row number that the spreadsheet shows.'),
  column: z.string().nullable().describe('The heading in the file, or null if the whole row is at fault.'),
  code: z.string(),
  message: z.string(),
});
export type RowErrorJson = z.infer<typeof rowError>;

const warning = z.object({ code: z.string(), message: z.string(), column: z.string().optional() });
export type WarningJson = z.infer<typeof warning>;

const openLink = z.object({ row: z.int(), column: z.string(), value: z.string() });
export type OpenLinkJson = z.infer<typeof openLink>;

export const rowOutcome = z.enum(['created', 'updated', 'unchanged', 'failed']);
export type RowOutcome = z.infer<typeof rowOutcome>;

/** A row as it was understood: its values by field name, with masked fields masked. */
export type PreviewRowJson = z.infer<typeof previewRow>;
const previewRow = z.looseObject({ _row: z.int(), _outcome: rowOutcome });

const fieldChange = z.object({
  field: z.string(),
  old: z.unknown().optional().describe('Left out for a caller who may not read the records.'),
  new: z.unknown().describe('A link to a new record of the same file is `{row, label}`.'),
  held: z.literal(true).optional().describe('The value waits for approval.'),
});
export type FieldChangeJson = z.infer<typeof fieldChange>;

/** Values are shaped as the API shapes them. Those of a masked field are always masks. */
export type RowChangeJson = z.infer<typeof rowChange>;
const rowChange = z.object({
  row: z.int(),
  outcome: rowOutcome,
  record: relationSchema.optional().describe('The stored record that the row matches.'),
  fields: z.array(fieldChange),
});

export type ConflictJson = z.infer<typeof conflict>;
const conflict = z.object({
  row: z.int(),
  record: relationSchema.optional(),
  field: z.string(),
  stored: z.unknown().optional(),
  file: z.unknown(),
  use: sideSchema.optional().describe('Left out while it is undecided, and fails its row.'),
});

export type UnknownValueJson = z.infer<typeof unknownValue>;
const unknownValue = z.object({ field: z.string(), value: z.string(), rows: z.int() });

export const resultSchema = z.object({
  importId: z.string().optional().describe('Once saved: its id in the history, to undo it by.'),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  failed: z.int(),
  withheld: z.int().describe('Valid rows that `allOrNothing` keeps out because others failed.'),
  errors: z.array(rowError),
  warnings: z.array(warning),
  openLinks: z.array(openLink).optional().describe('The links that `unmatched: "leave-empty"` left out.'),
  preview: z.array(previewRow).describe('The first ten rows.'),
  changes: z.array(rowChange).describe('The page that the option `changes` asks for.'),
  changesTotal: z.int().describe('How many rows all pages have.'),
  conflicts: z.array(conflict).describe('The first 200 cells that both the file and someone else changed.'),
  conflictsTotal: z.int(),
  effects: z.array(effectSchema).describe('What follows from the changes.'),
  skippedColumns: z.array(z.string()),
  unknownValues: z
    .array(unknownValue)
    .describe('Up to 100 words that name no choice or record, for `values`.'),
  dateOrder: dateOrderSchema.optional().describe('The order used, if another would have changed a value.'),
  decimalMark: decimalMarkSchema.optional().describe('The mark used, if another would have changed a value.'),
});
export type ImportResult = z.infer<typeof resultSchema>;

/** A line of an `application/x-ndjson` response, before the last. The total is unknown while reading. */
export interface ImportProgress {
  phase: 'reading' | 'checking' | 'saving';
  done: number;
  total?: number;
}

const columnOutline = z.object({
  heading: z.string().describe('Unique: a repeat is `Name (2)`, and a column without a heading is `(C)`.'),
  field: z.string().nullish().describe('Null if the column is skipped, and absent if the user must choose.'),
  samples: z.array(z.string()),
});
export type ColumnOutline = z.infer<typeof columnOutline>;

/** `POST …/import/outline`: what a user needs in order to choose the sheet and the header, and to map columns. */
export type FileOutline = z.infer<typeof outlineSchema>;
export const outlineSchema = z.object({
  sheet: z.string(),
  sheets: z.array(z.string()),
  headerRow: z.int(),
  topRows: z.array(z.object({ row: z.int(), cells: z.array(z.string()) })),
  columns: z.array(columnOutline),
  stateColumn: z.string().optional().describe("The heading of an export's state. It is not among `columns`."),
  assumedEncoding: z.string().optional(),
});
