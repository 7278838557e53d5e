import { z } from 'zod';
import { userActivitySchema } from '../../audit/src/api.js';
import { displayNamesSchema } from '../../core/src/api.js';

const texts = z.array(z.string());

const personRef = z.object({ resource: z.string(), id: z.string() });
export type PersonRef = z.infer<typeof personRef>;

const person = personRef.extend({
  label: z.string(),
  /** The kind of person, in the caller's language: "Employee". */
  type: z.string(),
  /** Values that tell them from a namesake. */
  details: texts,
  /** Their record was deleted, and only the audit trail still has it. */
  deleted: z.boolean(),
});
export type PersonJson = z.infer<typeof person>;

const hold = z.object({ reason: z.string(), placedBy: z.string(), placedAt: z.iso.datetime() });
export type HoldJson = z.infer<typeof hold>;

/** One time that a person's data was shown. In their own version there is no `user`, and `at` is a date. */
const access = z.object({
  at: z.string(),
  kind: z.enum(['read', 'reveal', 'export', 'download']),
  screen: z.string().nullable(),
  reason: z.string().optional(),
  revealed: texts.optional(),
  format: z.enum(['csv', 'xlsx', 'pdf', 'json']).optional(),
  /** In the person's version: the reader was the person. */
  own: z.literal(true).optional(),
  /** The id of the audit entry. */
  id: z.string().optional(),
  user: z.string().optional(),
  viaAgent: z.literal(true).optional(),
  labels: z.object({
    kind: z.string(),
    screen: z.string().optional(),
    revealed: texts,
    user: z.string().optional(),
  }),
});
export type AccessJson = z.infer<typeof access>;

/** One line of an erasure's preview or receipt. It contains no personal value. */
const erasureItem = z.object({
  /** A model's or an eraser's name, `mentions` or `trail`. */
  name: z.string(),
  source: z.enum(['model', 'module']),
  outcome: z.enum(['deleted', 'blanked', 'kept']),
  count: z.int(),
  fields: texts,
  labels: z.object({ name: z.string(), fields: texts, why: z.string().optional() }),
});
export type ErasureItemJson = z.infer<typeof erasureItem>;
export type ErasureItem = Omit<ErasureItemJson, 'labels'>;

/** A match outside the person's own records. The erasure changes it only if it is chosen. */
const candidate = z.object({
  id: z.string(),
  /** A model's or an eraser's name, or `confidential` where even the kind of record must not be shown. */
  model: z.string(),
  field: z.string(),
  /** Whether the erasure takes it when the request lists no candidates. */
  ticked: z.boolean(),
  /** `unique`: a value that only this person has. `shared`: one that may also be someone else's. */
  match: z.enum(['unique', 'shared', 'name']),
  /** How many texts it stands for, where a module's data is offered as a whole. */
  count: z.int(),
  /** Only where the officer may see the text. `past` means that it is now only in the record's history. */
  excerpt: z
    .object({ before: z.string(), match: z.string(), after: z.string(), past: z.boolean() })
    .optional(),
  labels: z.object({ model: z.string(), field: z.string().optional(), record: z.string().optional() }),
});
export type CandidateJson = z.infer<typeof candidate>;

/** `goes` and `stays` describe an erasure that takes the ticked candidates. */
const preview = z.object({
  candidates: z.array(candidate),
  /** How many other people have the same name. */
  namesakes: z.int(),
  goes: z.array(erasureItem),
  stays: z.array(erasureItem),
  hold: hold.nullable(),
});
export type ErasurePreviewJson = z.infer<typeof preview>;

const receipt = personRef.extend({
  /** The id of the erasure's audit entry. */
  entry: z.string(),
  erasedAt: z.iso.datetime(),
  erasedBy: z.string(),
  erased: z.array(erasureItem),
  kept: z.array(erasureItem),
});
export type ReceiptJson = z.infer<typeof receipt>;

const personFile = person.extend({
  hold: hold.nullable(),
  receipts: z.array(receipt),
  displayNames: displayNamesSchema,
});
/** `GET /_keelson/privacy/<resource>/:id`. */
export type PersonFileJson = z.infer<typeof personFile>;

const inventoryField = z.object({
  name: z.string(),
  label: z.string(),
  mask: z.enum(['last4', 'email', 'full']).nullable(),
  /** For a masked field: its permission, the users who have it, and whether a row rule admits others. */
  reveal: z.object({ permission: z.string(), users: texts, perRecord: z.boolean() }).nullable(),
  keptOnErasure: z.boolean(),
});
export type InventoryField = z.infer<typeof inventoryField>;

const inventoryModel = z.object({
  model: z.string(),
  label: z.string(),
  readsLogged: z.boolean(),
  changesLogged: z.boolean(),
  /** Null for a model that belongs to no person. */
  onErasure: z.enum(['delete', 'blank']).nullable(),
  retention: z.object({ from: z.string(), fromLabel: z.string(), days: z.int() }).nullable(),
  trailDays: z.int().nullable(),
  fields: z.array(inventoryField),
});
export type InventoryModel = z.infer<typeof inventoryModel>;

const overview = z.object({
  days: z.int(),
  largeExportRows: z.int(),
  items: z.array(userActivitySchema),
});
export type OverviewJson = z.infer<typeof overview>;

/** `modules.privacy` in the meta. */
export interface PrivacyMeta {
  /** The user's own record, if they may see who read it. */
  self: PersonRef | null;
  /** The resources whose records are people. */
  people: string[];
}

/** Each route's response, for the OpenAPI document. */
export const responses = {
  hold,
  receipt,
  preview,
  overview,
  person: personFile,
  people: z.object({ items: z.array(person) }),
  holds: z.object({ items: z.array(person.extend({ hold })) }),
  access: z.object({ items: z.array(access), nextCursor: z.string().nullable(), ignored: texts }),
  inventory: z.object({ items: z.array(inventoryModel) }),
};
