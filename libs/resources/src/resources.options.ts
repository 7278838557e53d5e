import { z } from 'zod';

export const RESOURCES_OPTIONS = Symbol('ResourcesOptions');

const rows = z.int().positive();

export const resourcesOptions = z.strictObject({
  /** The most rows in one file. By default, 250,000 for CSV, 50,000 for XLSX and 2,000 for PDF. */
  exportRowLimits: z
    .strictObject({ csv: rows.default(250_000), xlsx: rows.default(50_000), pdf: rows.default(2_000) })
    .prefault({}),
  /** Font files, as `name.ttf` or `collection.ttc#PostScriptName`, tried in order for the characters that Noto Sans lacks. */
  pdfFonts: z.array(z.string().min(1)).default([]),
  /** The most records in one bulk action. 5,000 by default. */
  bulkRowLimit: rows.default(5_000),
  /** For how many days an import or a bulk change can be undone. 30 by default; with 0, no old values are kept. */
  undoDays: z.int().min(0).max(3650).default(30),
});

export type ResourcesOptions = z.input<typeof resourcesOptions>;
export type ResourcesSettings = z.output<typeof resourcesOptions>;
