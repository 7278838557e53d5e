import { type Actor, can, type Resource, type Sql, sql } from 'keelson/core';
import { storedFields } from '../../../core/src/internal.js';
import { auditPermissions } from '../permissions.js';
import { hasKey } from './record-keys.js';

const ALIAS = 'audited';

interface Guarded {
  readonly name: string;
  readonly visible: Sql | boolean;
}

/** What one reader of the trail may see of one resource, as SQL over the ids that entries hold. */
export class ResourceAccess {
  readonly model: string;
  /** `audit.read_values` stands in for the read permission, and for no row rule. */
  readonly hasPermission: boolean;
  private readonly scope: Sql | boolean;
  private readonly guarded: readonly Guarded[];
  /** Kept apart, since a hidden file does not close the record's comments and reasons as another hidden field does. */
  readonly guardedFiles: readonly Guarded[];

  constructor(
    readonly resource: Resource,
    actor: Actor,
    /** Whether the resource asks for a reason that the reader has not given. */
    readonly needsReason: boolean,
  ) {
    this.model = resource.model.name;
    this.hasPermission = resource.allows(actor, 'read') || can(actor, auditPermissions.readValues);
    // Not `resource.scope`, which leaves out soft-deleted rows: their history can still be read.
    const declared = resource.declaration.scope?.(resource.columns(ALIAS), actor) ?? true;
    const delegated = actor.lent?.get(resource.name)?.(ALIAS);
    this.scope = delegated && declared !== true ? sql.or(declared, delegated) : declared;
    const guarded = [...storedFields(resource.model), ...resource.model.collections]
      .map((field) => ({
        name: field.name,
        kind: field.kind,
        visible: resource.visible(field, actor, ALIAS),
      }))
      .filter(({ visible }) => visible !== true);
    this.guarded = guarded.filter(({ kind }) => kind !== 'files');
    this.guardedFiles = guarded.filter(({ kind }) => kind === 'files');
  }

  get seesNothing(): boolean {
    return !this.hasPermission || this.needsReason || this.scope === false;
  }

  /** Whether the rules show the reader every field of every row, whatever the rows hold. */
  get seesEverything(): boolean {
    return !this.seesNothing && this.scope === true && this.guarded.length === 0;
  }

  /** Whether the resource asks for a reason, and may have rows that are kept from this reader of it. */
  get concealsRows(): boolean {
    const { asksReason = false } = this.resource.declaration;
    return asksReason && this.hasPermission && typeof this.scope !== 'boolean';
  }

  /**
   * The names of the record's fields that `visible` hides, or null if the reader may not read the record. No row
   * rule can be tested on a deleted record, so it shows only what every row would.
   */
  hiddenFields(id: Sql): Sql {
    if (this.seesNothing) return sql`NULL::text[]`;
    if (this.seesEverything) return sql`'{}'::text[]`;
    const ofRow = this.hiddenAmong(this.guarded, id);
    return this.scope === true
      ? sql`coalesce(${ofRow}, ${this.guarded.map(({ name }) => name)}::text[])`
      : ofRow;
  }

  /** The names of the record's file fields that `visible` hides. */
  hiddenFiles(id: Sql): Sql {
    return sql`coalesce(${this.hiddenAmong(this.guardedFiles, id)}, ${this.guardedFiles.map(({ name }) => name)}::text[])`;
  }

  /** Whether the record exists, and is outside the reader's scope. */
  isOutOfScope(id: Sql): Sql {
    return sql`EXISTS (SELECT ${this.row(id, sql`(${this.scope})::boolean IS NOT TRUE`)})`;
  }

  /** Whether the action is one of the workflow's transitions, whose name would give away a hidden state. */
  revealsState(action: Sql, hidden: Sql): Sql | false {
    const state = this.resource.model.columns.find((column) => column.isState);
    if (!state || !this.guarded.some(({ name }) => name === state.field)) return false;
    return sql`${state.field} = ANY (${hidden}) AND ${action} = ANY (${state.transitions ?? []})`;
  }

  private hiddenAmong(fields: readonly Guarded[], id: Sql): Sql {
    const names = fields.map(
      ({ name, visible }) => sql`CASE WHEN (${visible})::boolean IS NOT TRUE THEN ${name}::text END`,
    );
    return sql`(SELECT array_remove(ARRAY[${sql.join(names)}]::text[], NULL) ${this.row(id, this.scope)})`;
  }

  private row(id: Sql, condition: Sql | boolean): Sql {
    const { resource } = this;
    return sql`FROM ${resource.from(ALIAS)} WHERE ${sql.and(hasKey(resource, ALIAS, id), condition)}`;
  }
}
