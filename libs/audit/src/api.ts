import { z } from 'zod';

const nullableText = z.string().nullable();
const flag = z.literal(true).optional();
const labelMap = z.record(z.string(), z.string());

/** One field of a diff. Values read the same in any language; those of a masked field are masks. */
const changeSchema = z.object({ field: z.string(), old: nullableText, new: nullableText });
export type ChangeJson = z.infer<typeof changeSchema>;

const operationSchema = z.enum(['create', 'update', 'delete', 'restore']);
export type ChangeOperation = z.infer<typeof operationSchema>;

const transitionSchema = z.object({
  name: z.string(),
  from: z.string().optional(),
  to: z.string().optional(),
  comment: z.string().optional(),
  onBehalfOf: z.string().optional(),
  /** One approval of several: the transition is not complete yet. */
  pending: flag,
});
export type TransitionJson = z.infer<typeof transitionSchema>;

const exportSchema = z.object({
  model: z.string(),
  format: z.enum(['csv', 'xlsx', 'pdf', 'json']),
  rows: z.int(),
  /** As a list takes it: `-hireDate,name`. */
  sort: z.string(),
  filters: z.array(
    z.object({
      field: z.string(),
      operator: z.enum(['eq', 'ne', 'lt', 'lte', 'gt', 'gte', 'in', 'all', 'contains', 'empty']),
      values: z.array(z.string()),
    }),
  ),
});
export type ExportJson = z.infer<typeof exportSchema>;

/** An entry's names in the caller's language. */
const labelsSchema = z.object({
  kind: z.string(),
  user: z.string(),
  onBehalfOf: z.string().optional(),
  action: z.string().optional(),
  model: z.string().optional(),
  screen: z.string().optional(),
  transition: z.string().optional(),
  /** Only for a caller who may read the record. */
  record: z.string().optional(),
  /** By field name. */
  fields: labelMap,
  /** The records that relations in the diff point to, by `<field>:<id>`. */
  relations: labelMap,
  /** The records in `reads`, by `<model>:<id>`. Only a single entry comes with them. */
  reads: labelMap.optional(),
});
export type EntryLabels = z.infer<typeof labelsSchema>;

export const entrySchema = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  /** Null for a statement that did not come through the app. */
  requestId: nullableText,
  /** `create`, `update`, `delete`, `restore`, `import`, `transition`, `action`, `read`, `reveal`, `export`, … */
  kind: z.string(),
  screen: nullableText,
  action: nullableText,
  ok: z.boolean(),
  /** The user's sign-in name, or `db:<role>`. */
  user: z.string(),
  model: nullableText,
  record: nullableText,
  changes: z.array(changeSchema),
  /** What the database did to the row, whatever the entry's kind. */
  operation: operationSchema.optional(),
  revealed: z.array(z.string()).optional(),
  reads: z.array(z.object({ model: z.string(), id: z.string() })).optional(),
  reason: z.string().optional(),
  transition: transitionSchema.optional(),
  export: exportSchema.optional(),
  viaAgent: flag,
  /** The code of the problem that a failed call responded with. */
  problem: z.string().optional(),
  details: z.record(z.string(), z.unknown()).optional(),
  /** An erasure has blanked some or all of its values. */
  erased: flag,
  /** Parts are left out, because the caller may not read the record. */
  withheld: flag,
  /** Present with `labels=true`. */
  labels: labelsSchema.optional(),
});
export type AuditEntryJson = z.infer<typeof entrySchema>;

export const entryListSchema = z.object({
  items: z.array(entrySchema),
  nextCursor: nullableText,
  ignored: z.array(z.string()),
  total: z.int().optional(),
});

/** The end of the chain at some moment. Kept outside the database, it shows a tail that was cut off later. */
export const anchorSchema = z.object({
  position: z.int().min(0),
  link: z.string().regex(/^([0-9a-f]{64})?$/),
});
export type AnchorJson = z.infer<typeof anchorSchema>;

const faultSchema = z.enum(['edited', 'removed', 'unsealed', 'chain_broken', 'cut_off', 'anchor_differs']);
export type TrailFault = z.infer<typeof faultSchema>;

export const verificationSchema = z.object({
  /** How many entries were found intact. */
  checked: z.int(),
  /** The first fault, or null if the trail is intact. */
  broken: z.object({ fault: faultSchema, entry: nullableText, message: z.string() }).nullable(),
});
export type VerificationJson = z.infer<typeof verificationSchema>;

const choices = z.array(z.object({ value: z.string(), label: z.string() }));

/** `modules.audit` in the meta, for those who may read the trail. */
export const auditMetaSchema = z.object({ kinds: choices, models: choices, canExport: z.boolean() });
export type AuditMeta = z.infer<typeof auditMetaSchema>;

/** What one user did that a privacy officer looks out for. */
export const userActivitySchema = z.object({
  user: z.string(),
  displayName: z.string(),
  reveals: z.int(),
  refusals: z.int(),
  exports: z.int(),
  largeExports: z.int(),
  exportedRows: z.int(),
});
export type UserActivityJson = z.infer<typeof userActivitySchema>;

/** A consumer of the change feed. */
export const consumerSchema = z.object({
  name: z.string(),
  waiting: z.int().describe('The changes that it has not taken yet, counted up to 10,000.'),
  oldestWaitingSeconds: z.number().nullable(),
  failures: z.int().describe('How often in a row its current batch has failed.'),
  errorCode: nullableText.describe('The code of that failure. Details are in the log.'),
  retryAt: z.iso.datetime().nullable(),
});
export type ConsumerJson = z.infer<typeof consumerSchema>;
