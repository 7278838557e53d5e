import { z } from 'zod';
import { dateOrderSchema, decimalMarkSchema, type ImportOptions, rowOutcome, sideSchema } from './api.js';
import { isEncoding } from './sheets/csv/decode-text.js';
import { limits } from './sheets/limits.js';

const MAX_PAGE = 1000;
const name = z.string().max(1000);

/** The options of one import. */
export const runOptions = z.strictObject({
  mode: z.enum(['create', 'upsert']).optional(),
  allOrNothing: z.boolean().optional(),
  sheet: z.union([name, z.int().min(1)]).optional(),
  headerRow: z.int().min(1).max(limits.lastRow).optional(),
  columns: z.record(name, name.nullable()).optional(),
  join: z.record(name, z.array(name).min(1).max(limits.columns)).optional(),
  defaults: z.record(name, z.unknown()).optional(),
  clear: z.array(name).max(limits.columns).optional(),
  unmatched: z.enum(['fail', 'leave-empty']).optional(),
  similarKeys: z.enum(['fail', 'same', 'different']).optional(),
  encoding: name.refine(isEncoding, 'unknown_encoding').optional(),
  dateOrder: z.string().toLowerCase().pipe(dateOrderSchema).optional(),
  decimalMark: decimalMarkSchema.optional(),
  values: z.record(name, z.record(name, z.unknown())).optional(),
  onConflict: z.enum(['fail', ...sideSchema.options]).optional(),
  decisions: z.array(z.strictObject({ row: z.int(), field: name, use: sideSchema })).optional(),
  changes: z
    .strictObject({ outcome: rowOutcome, offset: z.int().min(0), limit: z.int().min(0).max(MAX_PAGE) })
    .partial()
    .optional(),
  reportRows: z.array(z.int()).max(limits.rows).optional(),
}) satisfies z.ZodType<ImportOptions>;
