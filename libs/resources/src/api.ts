import { z } from 'zod';
import { type Choice, effectSchema, relationSchema } from '../../core/src/api.js';

const option = relationSchema.extend({
  detail: z.string().optional().describe('Tells apart records that have the same label.'),
});
export type OptionJson = z.infer<typeof option>;
export const optionsSchema = z.object({ items: z.array(option) });

export const bulkOutcomeSchema = z.object({
  done: z.int(),
  importId: z
    .string()
    .optional()
    .describe('For a change that was saved: its id in the history, to undo it by.'),
  failed: z.array(relationSchema.extend({ code: z.string(), detail: z.string() })),
  effects: z.array(effectSchema).optional().describe('What follows from the changes, if anything does.'),
});
export type BulkOutcome = z.infer<typeof bulkOutcomeSchema>;

export const savedViewSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  query: z.string().describe('The query string of a list. It passes the query guard each time it is used.'),
  columns: z.array(z.string()),
});
export type SavedView = z.infer<typeof savedViewSchema>;

const reachedSchema = z.object({
  model: z.string(),
  label: z.string(),
  count: z.int().nullable().describe('Null where the caller may not know whether there are any.'),
});

export const deletePreviewSchema = z.object({
  deleted: z.array(reachedSchema),
  unlinked: z.array(reachedSchema),
});
export type DeletePreviewJson = z.infer<typeof deletePreviewSchema>;

const importCounts = z.object({ created: z.int(), updated: z.int(), unchanged: z.int(), failed: z.int() });
export type ImportCounts = z.infer<typeof importCounts>;

const importSchema = importCounts.extend({
  id: z.string(),
  kind: z.enum(['import', 'bulk']),
  resource: z.string(),
  at: z.iso.datetime(),
  user: z.string(),
  userLabel: z.string(),
  fileName: z.string().nullable(),
  undoableUntil: z.iso.datetime().nullable().describe('Null if it is too old, or has nothing left to undo.'),
  undoneAt: z.iso.datetime().nullable(),
  undoneByLabel: z.string().nullable(),
});
export type ImportJson = z.infer<typeof importSchema>;
export type ImportKind = ImportJson['kind'];

export const importsSchema = z.object({ items: z.array(importSchema), nextCursor: z.string().nullable() });
export type ImportsJson = z.infer<typeof importsSchema>;

const keptSchema = z.object({
  resource: z.string(),
  record: z.string().describe('The id of the record.'),
  label: z.string().nullable().describe('Null if the caller cannot see the record.'),
  fields: z.array(z.string()).describe('The fields that stay. Empty if the whole record does.'),
  code: z.string(),
  why: z.string(),
});
export type KeptJson = z.infer<typeof keptSchema>;

export const undoSchema = z.object({
  undone: z.int().describe('The sum of `deleted` and `restored`.'),
  deleted: z.int(),
  restored: z.int().describe('The records that got some or all of their old values back.'),
  withdrawn: z.int().describe('The changes that were still waiting for approval.'),
  kept: z.array(keptSchema),
  effects: z.array(effectSchema).optional().describe('What follows from it, if anything does.'),
});
export type UndoJson = z.infer<typeof undoSchema>;

/** `meta.modules.customFields`: the resources that the user may add fields to, and who may reveal a masked one. */
export interface CustomFieldsMeta {
  resources: (Choice & { permissions: Choice[] })[];
}
