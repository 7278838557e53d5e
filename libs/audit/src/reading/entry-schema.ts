import { z } from 'zod';

const text = z.string().nullable();

/** Describes an entry for the OpenAPI document. */
export const entrySchema = z.looseObject({
  id: z.string(),
  at: z.iso.datetime(),
  requestId: text,
  kind: z.string(),
  screen: text,
  action: text,
  ok: z.boolean(),
  user: z.string(),
  model: text,
  record: text,
  changes: z.array(z.object({ field: z.string(), old: text, new: text })),
  operation: z.enum(['create', 'update', 'delete', 'restore']).optional(),
  revealed: z.array(z.string()).optional(),
  reads: z.array(z.object({ model: z.string(), id: z.string() })).optional(),
  reason: z.string().optional(),
  transition: z
    .looseObject({ name: z.string(), from: z.string().optional(), to: z.string().optional() })
    .optional(),
  export: z.looseObject({ model: z.string(), format: z.string(), rows: z.int() }).optional(),
  viaAgent: z.boolean().optional(),
  problem: z.string().optional(),
  erased: z.boolean().optional(),
  withheld: z.boolean().optional(),
});

export const entryListSchema = z.object({
  items: z.array(entrySchema),
  nextCursor: text,
  ignored: z.array(z.string()),
  total: z.int().optional(),
});
