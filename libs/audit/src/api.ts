import type { Choice, ExportFormat, FilterOperator } from '../../core/src/api.js';

/** One field of a diff. Values read the same in any language; those of a masked field are masks. */
export interface ChangeJson {
  field: string;
  old: string | null;
  new: string | null;
}

export type ChangeOperation = 'create' | 'update' | 'delete' | 'restore';

export interface TransitionJson {
  name: string;
  /** The states are values of the record, and are withheld with the others. */
  from?: string;
  to?: string;
  comment?: string;
  onBehalfOf?: string;
}

export interface ExportJson {
  model: string;
  format: ExportFormat | 'json';
  rows: number;
  /** As a list takes it: `-hireDate,name`. */
  sort: string;
  filters: { field: string; operator: FilterOperator; values: string[] }[];
}

export interface AuditEntryJson {
  id: string;
  at: string;
  /** Null for a statement that did not come through the app. */
  requestId: string | null;
  /** `create`, `update`, `delete`, `restore`, `import`, `transition`, `action`, `read`, `reveal`, `export`, … */
  kind: string;
  screen: string | null;
  action: string | null;
  ok: boolean;
  /** The user's name, or `db:<role>`. */
  user: string;
  model: string | null;
  record: string | null;
  changes: ChangeJson[];
  /** What the database did to the row, whatever the entry's kind. */
  operation?: ChangeOperation;
  revealed?: string[];
  reads?: { model: string; id: string }[];
  reason?: string;
  transition?: TransitionJson;
  export?: ExportJson;
  viaAgent?: true;
  /** The code of the problem that a failed call was answered with. */
  problem?: string;
  details?: Record<string, unknown>;
  /** An erasure has blanked some or all of its values. */
  erased?: true;
  /** Its values and free text are left out, as the caller may not read the record. */
  withheld?: true;
  /** Given with `labels=true`. */
  labels?: EntryLabels;
}

/** An entry's names in the caller's language. */
export interface EntryLabels {
  kind: string;
  user: string;
  action?: string;
  model?: string;
  screen?: string;
  transition?: string;
  /** Only for a caller who may read the record. */
  record?: string;
  /** By field name. */
  fields: Record<string, string>;
  /** The records that relations in the diff point to, by `<field>:<id>`. */
  relations: Record<string, string>;
  /** The records in `reads` that the caller may read, by `<model>:<id>`. Only a single entry comes with them. */
  reads?: Record<string, string>;
}

/** The end of the chain at some moment. Kept outside the database, it shows a tail that was cut off later. */
export interface AnchorJson {
  position: number;
  link: string;
}

export type TrailFault = 'edited' | 'removed' | 'unsealed' | 'chain_broken' | 'cut_off' | 'anchor_differs';

export interface VerificationJson {
  /** How many entries were found whole. */
  checked: number;
  /** The first fault, or null if the trail is whole. */
  broken: { fault: TrailFault; entry: string | null; message: string } | null;
}

/** `modules.audit` in the meta, for those who may read the trail. */
export interface AuditMeta {
  kinds: Choice[];
  models: Choice[];
  canExport: boolean;
}

/** What one user did that a privacy officer looks out for. */
export interface UserActivityJson {
  user: string;
  displayName: string;
  reveals: number;
  refusals: number;
  exports: number;
  largeExports: number;
  exportedRows: number;
}
