/** What travels over HTTP. This file imports nothing, so that browser code can share its types. */

export type MaskStyle = 'last4' | 'email' | 'full';

export type FieldKind =
  | 'text'
  | 'integer'
  | 'number'
  | 'boolean'
  | 'date'
  | 'instant'
  | 'money'
  | 'choice'
  | 'choices'
  | 'relation'
  | 'json';

export type FilterOperator = 'eq' | 'ne' | 'lt' | 'lte' | 'gt' | 'gte' | 'in' | 'contains' | 'empty';

export type ExportFormat = 'csv' | 'xlsx' | 'pdf';

/** A primary key as the API sends it: a number for integer keys, else a string. */
export type RecordId = string | number;

export interface MoneyJson {
  amount: string;
  currency: string;
}

export interface RelationJson {
  id: RecordId;
  label: string;
}

/** A record: its declared fields by name, plus what the server says about it. */
export interface RecordJson {
  id: RecordId;
  version?: number;
  _label: string;
  /** `reveal` lists the fields whose `reveal` is `perRecord` and that the caller may reveal on this one. */
  _can: { update: boolean; delete: boolean; reveal: string[] };
  [field: string]: unknown;
}

export interface ListJson<Item = RecordJson> {
  items: Item[];
  nextCursor: string | null;
  /** Masked fields whose filter, sort or grouping was dropped. */
  ignored: string[];
  total?: number;
  groups?: { value: unknown; count: number }[];
}

export interface FieldErrorJson {
  field: string;
  code: string;
  message: string;
}

/** RFC 9457. Some codes add members: `reason_required` has `screen`, `version_conflict` has `version`. */
export interface ProblemJson {
  type: string;
  title: string;
  status: number;
  code: string;
  detail: string;
  requestId?: string;
  errors?: FieldErrorJson[];
  [member: string]: unknown;
}

export interface Choice {
  value: string;
  label: string;
}

export interface FieldMeta {
  name: string;
  label: string;
  kind: FieldKind;
  required: boolean;
  readOnly: boolean;
  /** Can be set when the record is created, and not changed later. */
  immutable: boolean;
  inGrid: boolean;
  multiline: boolean;
  operators: FilterOperator[];
  /** The heading that groups this field in a form. */
  section?: string;
  hint?: string;
  maxLength?: number;
  /** What a new record gets when the field is left out. */
  default?: unknown;
  masked?: { style: MaskStyle; reveal: 'always' | 'never' | 'perRecord' };
  choices?: Choice[];
  /** For a relation, the resource that it points to. `GET <path>/options/<field>?q=` lists candidates. */
  target?: string;
  /** For money, the currency of a bare amount. */
  currency?: string;
}

export interface ResourceMeta {
  name: string;
  model: string;
  /** Relative to the app's base, such as `api/employees`. */
  path: string;
  label: string;
  singular: string;
  sensitive: boolean;
  asksReason: boolean;
  audited: boolean;
  searchable: boolean;
  can: { create: boolean; update: boolean; delete: boolean; export: boolean; import: boolean };
  defaultSort: string;
  fields: FieldMeta[];
  /** The field that holds a workflow's state. */
  stateField?: string;
  /** The names of the import key's fields, joined by commas. */
  importKey?: string;
  /** Lists of other records that point here, for the record page. */
  related: { resource: string; field: string; label: string; timeline?: { at: string; text: string } }[];
}

export interface MenuItem {
  label: string;
  /** A path in the browser app, such as `/inbox` or `/r/employees`. */
  path: string;
  section: string;
  icon?: string;
}

/** `GET /_keelson/meta`: all that the browser needs to draw the app for this user, in their language. */
export interface Meta {
  appName: string;
  user: { id: string; name: string; displayName: string; permissions: string[] };
  locale: string;
  locales: string[];
  menu: MenuItem[];
  /** Only the resources that the user may read. */
  resources: ResourceMeta[];
  /** What installed modules tell the browser, by module name: `audit`, `session`, `workflow` and so on. */
  modules: Record<string, unknown>;
}
