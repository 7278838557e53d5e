import { z } from 'zod';
import type { FileOutline, ImportResult } from '../api.js';

// These describe the answers in the OpenAPI document.

export const resultSchema = z.object({
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  failed: z.int(),
  withheld: z.int(),
  errors: z.array(
    z.object({ row: z.int(), column: z.string().nullable(), code: z.string(), message: z.string() }),
  ),
  warnings: z.array(z.object({ code: z.string(), message: z.string(), column: z.string().optional() })),
  preview: z.array(
    z.looseObject({ _row: z.int(), _outcome: z.enum(['created', 'updated', 'unchanged', 'failed']) }),
  ),
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  decimalMark: z.enum(['.', ',']).optional(),
}) satisfies z.ZodType<ImportResult>;

export const outlineSchema = z.object({
  sheet: z.string(),
  sheets: z.array(z.string()),
  headerRow: z.int(),
  topRows: z.array(z.object({ row: z.int(), cells: z.array(z.string()) })),
  columns: z.array(
    z.object({ heading: z.string(), field: z.string().nullish(), samples: z.array(z.string()) }),
  ),
  assumedEncoding: z.string().optional(),
}) satisfies z.ZodType<FileOutline>;
