import type { Type } from '@nestjs/common';
import type { Actor } from '../actor/actor.js';
import type { Columns } from '../models/rows.js';
import type { Sql } from '../sql/sql.js';
import type { Change } from '../validation/change.js';
import { ExtensionPoint } from '../wiring/extension-point.js';

export type Operation = 'read' | 'create' | 'update' | 'delete' | 'export' | 'import';

/** Which rows something holds for: a SQL condition, or `true` or `false` for all of them. */
export type RowRule<Entity> = (row: Columns<Entity>, actor: Actor) => Sql | boolean;

type Name<Entity> = keyof Entity & string;

/** Takes an import's valid rows in place of the default write. It fails a row with `change.reject`. */
export interface ImportHandler<Entity = Record<string, unknown>> {
  /** Runs in the import's transaction, for a preview too, which then rolls it back. */
  import(changes: Change<Entity>[]): Promise<void>;
  /** Takes the place of the write when its updates are undone. The `values` are the old ones, a workflow's state included. */
  undo?(changes: Change<Entity>[]): Promise<void>;
}

interface Visibility<Entity> {
  when: RowRule<Entity>;
  otherwise?: string;
  /** For files: the further rows on which those files show that someone has marked as shared. */
  shared?: RowRule<Entity>;
}

export interface ImportDeclaration<Entity> {
  /** The field, or fields, that tell one record from another in a file. */
  key?: Name<Entity> | readonly Name<Entity>[];
  /** 5,000 by default; 50,000 at most. */
  rowLimit?: number;
  handler?: Type<ImportHandler<Entity>>;
  /** The records that a row's key can match. Others, such as cancelled ones, do not keep it from being used again. */
  matches?: RowRule<Entity>;
  /**
   * A read-only field that says whether a row counts. Rows with an `accept` word are imported, those with a `skip`
   * word are left out, and any other word fails. A word that is one of the field's choices stands for its labels too.
   */
  status?: { field: Name<Entity>; accept: readonly string[]; skip: readonly string[] };
  /** Read-only numbers that a `check` rule works out. A file may have them, and is warned where its own differ. */
  recounted?: readonly Name<Entity>[];
  /** By table: the rows that the app adds to a record by itself. They do not keep an undo from deleting the record. */
  derived?: Readonly<Record<string, true | ((row: Sql) => Sql)>>;
}

interface ApprovalDeclaration<Entity> {
  /** Each field, and the rows on which the actor's change to it waits. */
  fields: Partial<Record<Name<Entity>, RowRule<Entity>>>;
  /** The entity in which changes wait. It is a resource with a UUID key, and has a `propose` rule. */
  waitsIn: Type;
  /** The fields for which asking needs a fresh sign-in. */
  reauth?: readonly Name<Entity>[];
}

/** All that Keelson needs to serve an entity. */
export interface ResourceDeclaration<Entity = Record<string, unknown>> {
  entity: Type<Entity>;
  /** The resource's name: `claims` is served at `/api/claims`. */
  path: string;
  /** What comes before the path. `api` by default. */
  prefix?: string;
  /** Each is `<model>.<operation>` in snake case by default; `false` switches the operation off. */
  permissions?: Partial<Record<Operation, string | false>>;
  /** The rows that the actor may know of. A record that they save must stay inside it. */
  scope?: RowRule<Entity>;
  /** The rows in scope that the actor may update. A record that they save must stay inside it too. */
  editable?: RowRule<Entity>;
  /** The rows in scope that the actor may delete; the editable ones by default. */
  deletable?: RowRule<Entity>;
  /** The rows that the actor may point a relation to; those that they may read by default. */
  pickable?: RowRule<Entity>;
  /** Fields that show only on some rows. Elsewhere they are `otherwise`, or null, on every path. */
  visible?: Partial<Record<Name<Entity>, Visibility<Entity>>>;
  /** Rows on which a masked field can be revealed without its permission, such as one's own. */
  revealable?: Partial<Record<Name<Entity>, RowRule<Entity>>>;
  /** The rows on which the permissions of masked fields count. Every row in scope by default. */
  unmaskable?: RowRule<Entity>;
  /** Rows on which a field can be changed without the permission to update, such as one's own. One record at a time. */
  changeable?: Partial<Record<Name<Entity>, RowRule<Entity>>>;
  /** Fields that change only by approval. */
  byApproval?: ApprovalDeclaration<Entity>;
  /** What names a record, to anyone who sees a relation to it. The first plain text field by default. */
  label?: Name<Entity> | ((row: Columns<Entity>, language: string) => Sql);
  /** The fields that a picker shows beside records with the same label, to anyone who may pick them. */
  distinguishBy?: readonly Name<Entity>[];
  /** The fields by which a file may name a record of this resource, in the order tried. The label by default. */
  lookupBy?: readonly Name<Entity>[];
  /** The default order, as a list takes it: `-hireDate,name`. The label field by default. */
  sort?: string;
  /** Has `keelson migrate` keep a trigram index for `q`. It needs the extension `pg_trgm`, and slows writes. */
  searchIndex?: boolean;
  /** Closes the resource until the user gives a reason. */
  asksReason?: boolean;
  /** The operations that need a fresh sign-in. */
  reauth?: readonly Operation[];
  /** Switches spreadsheet import on. */
  import?: ImportDeclaration<Entity>;
  menu?: false | { section?: string; icon?: string; order?: number; permission?: string };
  /** Shows the records in the timeline of each record that they point to, in place of a list. */
  timeline?: { at: Name<Entity>; text: Name<Entity> };
  /** `false` keeps the records off the pages of the records that they point to. */
  related?: false;
  /** Fields whose values have a first day. An update then takes `effectiveOn`, and reading one record takes `?on=`. */
  dated?: {
    fields: readonly Name<Entity>[];
    /** The columns that differ on that day. The entity's rules keep the history that they come from. */
    on: (row: Columns<Entity>, date: string, actor: Actor) => Partial<Columns<Entity>>;
  };
}
export const ResourceDeclaration = new ExtensionPoint<ResourceDeclaration>('ResourceDeclaration');
