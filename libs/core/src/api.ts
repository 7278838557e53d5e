// The shapes of HTTP responses. Browser code imports the types only, so that zod stays out of its bundle.
import { z } from 'zod';

export const instant = z.iso.datetime();

const maskStyle = z.enum(['last4', 'email', 'full']);
export type MaskStyle = z.infer<typeof maskStyle>;

export const customFieldTypes = ['text', 'longText', 'number', 'money', 'date', 'boolean', 'choice'] as const;
export type CustomFieldType = (typeof customFieldTypes)[number];

const fieldKind = z.enum([
  'text',
  'integer',
  'number',
  'boolean',
  'date',
  'instant',
  'money',
  'choice',
  'choices',
  'relation',
  'json',
  'rows',
  'links',
  'files',
]);
export type FieldKind = z.infer<typeof fieldKind>;

const filterOperator = z.enum(['eq', 'ne', 'lt', 'lte', 'gt', 'gte', 'in', 'all', 'contains', 'empty']);
export type FilterOperator = z.infer<typeof filterOperator>;

export type ExportFormat = 'csv' | 'xlsx' | 'pdf';

/** A primary key as the API sends it: a number for integer keys, else a string. */
export type RecordId = z.infer<typeof recordIdSchema>;
export const recordIdSchema = z.union([z.string(), z.int()]);

export const moneySchema = z.object({ amount: z.string(), currency: z.string() });
export type MoneyJson = z.infer<typeof moneySchema>;

export const relationSchema = z.object({ id: recordIdSchema, label: z.string() });
export type RelationJson = z.infer<typeof relationSchema>;

/** A file in a record's field. */
export type FileJson = z.infer<typeof fileSchema>;
export const fileSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  size: z.int().describe('In bytes.'),
  type: z.string().describe('The media type that it is served with.'),
  shared: z.literal(true).optional(),
});

/** Says that a change, or part of it, was not applied and waits in another record, such as a request for approval. */
export type HeldJson = z.infer<typeof heldSchema>;
export const heldSchema = z.object({ message: z.string(), resource: z.string(), id: recordIdSchema });

const effectValue = z.union([z.number(), z.string()]).nullable();

export type ProgressJson = z.infer<typeof progressSchema>;
export const progressSchema = z.object({ done: z.int(), total: z.int() });

/** One kind of thing that follows from a change, such as the balances that it moves. */
export type EffectJson = z.infer<typeof effectSchema>;
export const effectSchema = z.object({
  code: z.string(),
  title: z.string(),
  total: z.int().describe('How many there are, also of those that `items` leaves out.'),
  items: z
    .array(
      z.object({
        subject: relationSchema,
        detail: z.string().optional(),
        before: effectValue,
        after: effectValue,
        warning: z.string().optional(),
      }),
    )
    .describe('The first 200, beginning with those that have a warning.'),
});

/** A record: its declared fields by name, plus its label and what the caller may do with it. */
export type RecordJson = z.infer<typeof anyRecordSchema>;
export const anyRecordSchema = z.looseObject({
  id: recordIdSchema,
  version: z.int().optional(),
  _label: z.string(),
  _can: z.object({
    update: z.boolean(),
    delete: z.boolean(),
    reveal: z.array(z.string()).describe('The `perRecord` fields that the caller may reveal on this record.'),
    actions: z
      .array(z.string())
      .optional()
      .describe('The declared actions that the caller can take on it now.'),
    attach: z
      .array(z.string())
      .optional()
      .describe('The fields in which the caller may add and remove files.'),
    only: z
      .array(z.string())
      .optional()
      .describe('If set, the caller may update these fields and no others.'),
    byApproval: z.array(z.string()).optional().describe('The fields whose change would wait for approval.'),
  }),
  _held: heldSchema.optional(),
});

/** What a list holds besides its items. */
export const pageSchema = z.object({
  nextCursor: z.string().nullable(),
  ignored: z.array(z.string()).describe('Masked fields whose filter, sort or grouping was dropped.'),
  total: z.int().optional(),
  groups: z.array(z.object({ value: z.unknown(), count: z.int() })).optional(),
});
export interface ListJson<Item = RecordJson> extends z.infer<typeof pageSchema> {
  items: Item[];
}

/** The schema of a list that has no total and no groups. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<ListJson<Item>> {
  return z.object({ items: z.array(item), ...pageSchema.pick({ nextCursor: true, ignored: true }).shape });
}

const fieldError = z.object({ field: z.string(), code: z.string(), message: z.string() });
export type FieldErrorJson = z.infer<typeof fieldError>;

/** RFC 9457. Some codes add members: `reason_required` has `screen`, `version_conflict` has `version`. */
export type ProblemJson = z.infer<typeof problemSchema>;
export const problemSchema = z.looseObject({
  type: z.string().meta({ examples: ['urn:keelson:problem:forbidden'] }),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  requestId: z.string().optional(),
  errors: z.array(fieldError).optional(),
});

export const choiceSchema = z.object({ value: z.string(), label: z.string(), hint: z.string().optional() });
export type Choice = z.infer<typeof choiceSchema>;

const plainFieldMeta = z.object({
  name: z.string(),
  label: z.string(),
  kind: fieldKind,
  required: z.boolean(),
  readOnly: z.boolean(),
  immutable: z.boolean().describe('Can be set when the record is created, and not changed later.'),
  dated: z.boolean().optional().describe('A change to it can be given a first day, as `effectiveOn`.'),
  inGrid: z.boolean(),
  multiline: z.boolean(),
  operators: z.array(filterOperator),
  section: z.string().optional().describe('The heading that groups this field in a form.'),
  hint: z.string().optional(),
  maxLength: z.int().optional(),
  default: z.unknown().optional().describe('What a new record gets when the field is left out.'),
  encrypted: z.boolean().optional().describe('It cannot be sorted, grouped or searched.'),
  masked: z.object({ style: maskStyle, reveal: z.enum(['always', 'never', 'perRecord']) }).optional(),
  choices: z.array(choiceSchema).optional(),
  /** `GET <path>/options/<field>?q=` lists the candidates. */
  target: z.string().optional().describe('For a relation or links, the resource that it points to.'),
  currency: z.string().optional().describe('For money, the currency of a bare amount.'),
  files: z
    .object({
      types: z.array(z.string()).optional().describe('The allowed endings. Any, if left out.'),
      maxBytes: z.int(),
      maxFiles: z.int(),
      shareable: z.boolean(),
      mayAttach: z.boolean().describe('Whether the user may add files on any record.'),
    })
    .optional(),
  computedFrom: z.string().optional().describe('While that field has rows, the server sets this one.'),
});
export const fieldMetaSchema = plainFieldMeta.extend({
  fields: z.array(plainFieldMeta).optional().describe('For child rows, the fields of each row.'),
});
export type FieldMeta = z.infer<typeof fieldMetaSchema>;

export type ActionMeta = z.infer<typeof actionMeta>;
const actionMeta = z.object({
  name: z.string(),
  label: z.string(),
  onRecord: z.boolean(),
  onSelection: z.boolean(),
  asks: z.boolean().describe('Whether a dialog comes first, even for one record.'),
  question: z.string().optional(),
  danger: z.boolean(),
  inputs: z.array(fieldMetaSchema),
});

const relatedList = z.object({
  resource: z.string(),
  field: z.string(),
  label: z.string(),
  timeline: z.object({ at: z.string(), text: z.string() }).optional(),
});

const resourceMeta = z.object({
  name: z.string(),
  model: z.string(),
  path: z.string().describe('Relative to the base of the app, such as `api/employees`.'),
  label: z.string(),
  singular: z.string(),
  sensitive: z.boolean(),
  asksReason: z.boolean(),
  audited: z.boolean(),
  searchable: z.boolean(),
  can: z.record(z.enum(['create', 'update', 'delete', 'export', 'import']), z.boolean()),
  defaultSort: z.string(),
  fields: z.array(fieldMetaSchema),
  stateField: z.string().optional().describe('The field that holds the state of a workflow.'),
  importKey: z.string().optional().describe('The fields of the import key, joined by commas.'),
  readByImport: z
    .array(z.string())
    .optional()
    .describe('Read-only fields that a file may have a column for.'),
  actions: z.array(actionMeta).describe('The declared actions that the user has the permission for.'),
  related: z.array(relatedList).describe('Lists of other records that point here, for the record page.'),
});
export type ResourceMeta = z.infer<typeof resourceMeta>;

const menuItem = z.object({
  label: z.string(),
  path: z.string().describe('A path in the browser app, such as `/inbox` or `/r/employees`.'),
  section: z.string(),
  icon: z.string().optional(),
  setUp: z.boolean().optional().describe('True in the section that is folded away at the end of the menu.'),
});
export type MenuItem = z.infer<typeof menuItem>;

/** `GET /_keelson/meta`: all that the browser needs to draw the app for this user, in their language. */
export type Meta = z.infer<typeof metaSchema>;
export const metaSchema = z.object({
  appName: z.string(),
  user: z.object({
    id: z.string(),
    name: z.string(),
    displayName: z.string(),
    permissions: z.array(z.string()),
  }),
  locale: z.string(),
  locales: z.array(z.string()),
  menu: z.array(menuItem),
  resources: z.array(resourceMeta).describe('Only the resources that the user may read.'),
  modules: z.record(z.string(), z.unknown()).describe('Settings of the installed modules, by module name.'),
});

export const displayNamesSchema = z
  .record(z.string(), z.string())
  .describe('The names of the people behind sign-in names. A user who is gone is left out.');
