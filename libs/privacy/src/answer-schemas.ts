import { z } from 'zod';
import type {
  AccessJson,
  ErasurePreviewJson,
  HoldJson,
  InventoryModel,
  OverviewJson,
  PersonFileJson,
  ReceiptJson,
} from './api.js';

// The shapes of api.ts, for the OpenAPI document.

const texts = z.array(z.string());
const ref = z.object({ resource: z.string(), id: z.string() });
const person = ref.extend({ label: z.string(), type: z.string(), details: texts, deleted: z.boolean() });

const hold = z.object({
  reason: z.string(),
  placedBy: z.string(),
  placedAt: z.iso.datetime(),
}) satisfies z.ZodType<HoldJson>;

const erasureItems = z.array(
  z.object({
    name: z.string(),
    source: z.enum(['model', 'module']),
    outcome: z.enum(['deleted', 'blanked', 'kept']),
    count: z.int(),
    fields: texts,
    labels: z.object({ name: z.string(), fields: texts, why: z.string().optional() }),
  }),
);

const receipt = ref.extend({
  entry: z.string(),
  erasedAt: z.iso.datetime(),
  erasedBy: z.string(),
  erased: erasureItems,
  kept: erasureItems,
}) satisfies z.ZodType<ReceiptJson>;

const access = z.object({
  at: z.string(),
  kind: z.enum(['read', 'reveal', 'export']),
  screen: z.string().nullable(),
  reason: z.string().optional(),
  revealed: texts.optional(),
  format: z.enum(['csv', 'xlsx', 'pdf', 'json']).optional(),
  own: z.literal(true).optional(),
  id: z.string().optional(),
  user: z.string().optional(),
  viaAgent: z.literal(true).optional(),
  labels: z.object({
    kind: z.string(),
    screen: z.string().optional(),
    revealed: texts,
    user: z.string().optional(),
  }),
}) satisfies z.ZodType<AccessJson>;

const inventoryModel = z.object({
  model: z.string(),
  label: z.string(),
  readsLogged: z.boolean(),
  changesLogged: z.boolean(),
  onErasure: z.enum(['delete', 'blank']).nullable(),
  retention: z.object({ from: z.string(), fromLabel: z.string(), days: z.int() }).nullable(),
  trailDays: z.int().nullable(),
  fields: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      mask: z.enum(['last4', 'email', 'full']).nullable(),
      reveal: z.object({ permission: z.string(), users: texts, perRecord: z.boolean() }).nullable(),
      keptOnErasure: z.boolean(),
    }),
  ),
}) satisfies z.ZodType<InventoryModel>;

const activity = z.object({
  user: z.string(),
  displayName: z.string(),
  reveals: z.int(),
  refusals: z.int(),
  exports: z.int(),
  largeExports: z.int(),
  exportedRows: z.int(),
});

export const answers = {
  hold,
  receipt,
  people: z.object({ items: z.array(person) }),
  holds: z.object({ items: z.array(person.extend({ hold })) }),
  person: person.extend({
    hold: hold.nullable(),
    receipts: z.array(receipt),
  }) satisfies z.ZodType<PersonFileJson>,
  access: z.object({ items: z.array(access), nextCursor: z.string().nullable(), ignored: texts }),
  preview: z.object({
    goes: erasureItems,
    stays: erasureItems,
    hold: hold.nullable(),
  }) satisfies z.ZodType<ErasurePreviewJson>,
  inventory: z.object({ items: z.array(inventoryModel) }),
  overview: z.object({
    days: z.int(),
    largeExportRows: z.int(),
    items: z.array(activity),
  }) satisfies z.ZodType<OverviewJson>,
};
