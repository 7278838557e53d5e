import type { ExportFormat, FilterOperator } from '../../core/src/api.js';

/** One field of a diff. Values read the same in any language; those of a masked field are masks. */
export interface ChangeJson {
  field: string;
  old: string | null;
  new: string | null;
}

export type ChangeOperation = 'create' | 'update' | 'delete' | 'restore';

export interface TransitionJson {
  name: string;
  from: string;
  to: string;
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
  search?: string;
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
  /** What names the ids in this entry, where the caller may know: the record's, and those of related ones. */
  labels?: Record<string, string>;
}
