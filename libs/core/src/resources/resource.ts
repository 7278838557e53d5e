import { type Actor, can } from '../actor/actor.js';
import { snakeCase } from '../catalogs/words.js';
import { columnSql } from '../models/column-sql.js';
import type { Collection, Column, Field, Model, RowsField } from '../models/model.js';
import { type Columns, columnsOf } from '../models/rows.js';
import { type Sql, sql } from '../sql/sql.js';
import type { Operation, ResourceDeclaration, RowRule } from './declaration.js';
import type { ErasedRows } from './erased-rows.js';

/** The alias of a resource's table in the SQL that it builds, unless another is given. */
export const ROW = 'record';

type Row = Record<string, unknown>;

/** A declared resource. Its rules come as SQL, so that pages, counts and writes all obey the same ones. */
export class Resource<Entity = Row> {
  readonly name: string;
  /** `api/claims`. */
  readonly route: string;
  readonly key: Column;
  readonly labelField?: Field;
  readonly declaration: ResourceDeclaration;
  private readonly permissionPrefix: string;
  private readonly rows = new Map<RowsField, Resource>();

  constructor(
    declaration: ResourceDeclaration<Entity>,
    readonly model: Model<Entity>,
    private readonly erasedRows: () => readonly ErasedRows[] = () => [],
  ) {
    this.declaration = declaration as unknown as ResourceDeclaration;
    this.name = declaration.path;
    this.route = `${declaration.prefix ?? 'api'}/${declaration.path}`;
    this.permissionPrefix = snakeCase(model.name);
    this.key = model.keys[0] as Column;
    const { label, visible = {} } = declaration;
    this.labelField = this.fields.find(({ name, kind, column }) =>
      label ? name === label : kind === 'text' && !column.mask && !(name in visible),
    );
  }

  get fields(): readonly Field[] {
    return this.model.fields;
  }

  field(name: string): Field | undefined {
    return this.fields.find((field) => field.name === name);
  }

  /** @internal */
  collection(name: string): Collection | undefined {
    return this.model.collections.find((field) => field.name === name);
  }

  /** @internal Child rows as a resource that has no routes and no rules, to read and check them as records are. */
  rowsOf(field: RowsField): Resource {
    const table = field.table as Model<Row>;
    const permissions = { update: false, delete: false } as const;
    const rows =
      this.rows.get(field) ?? new Resource({ entity: table.entity, path: this.name, permissions }, table);
    this.rows.set(field, rows);
    return rows;
  }

  /** The permission for an operation, or nothing if it is switched off. */
  permission(operation: Operation): string | undefined {
    if (operation === 'import' && !this.declaration.import) return undefined;
    return (
      (this.declaration.permissions?.[operation] ?? `${this.permissionPrefix}.${operation}`) || undefined
    );
  }

  allows(actor: Actor, operation: Operation): boolean {
    const permission = this.permission(operation);
    return permission !== undefined && can(actor, permission);
  }

  /** The table with its alias, for `FROM` and `JOIN`. */
  from(alias = ROW): Sql {
    return sql`${sql.raw(this.model.table)} AS ${sql.identifier(alias)}`;
  }

  columns(alias = ROW): Columns<Entity> {
    return columnsOf(this.model, alias);
  }

  id(alias = ROW): Sql {
    return this.column(this.key, alias);
  }

  /** The rows that the actor may know of in their own right. Soft-deleted rows are outside it. */
  scope(actor: Actor, alias = ROW): Sql {
    return sql.and(this.notDeleted(alias), this.apply(this.declaration.scope, actor, alias));
  }

  /** `scope`, and the rows that the actor may open in this call as someone's delegate. */
  scopeWithDelegated(actor: Actor, alias = ROW): Sql {
    const delegated = actor.lent?.get(this.name);
    const own = this.scope(actor, alias);
    return delegated ? sql.or(own, sql.and(this.notDeleted(alias), delegated(alias))) : own;
  }

  /** The rows in scope that the key of an imported row can match. */
  matchable(actor: Actor, alias = ROW): Sql {
    return sql.and(this.scope(actor, alias), this.apply(this.declaration.import?.matches, actor, alias));
  }

  /** The read-only fields for which an imported file may have a column. They are read, but never saved. */
  get readByImport(): string[] {
    const { status, recounted = [] } = this.declaration.import ?? {};
    return status ? [status.field, ...recounted] : [...recounted];
  }

  /** Excludes the blanked rows of erased people. They can still be opened, but belong in no list or picker. */
  notErased(alias = ROW): Sql | true {
    const erased = this.erasedRows().flatMap((rule) => rule(this.model as Model, alias) || []);
    return erased.length === 0 || sql`NOT ${sql.or(...erased)}`;
  }

  editable(actor: Actor, alias = ROW): Sql | boolean {
    const editable = this.editableUnlessErased(actor, alias);
    const notErased = this.notErased(alias);
    return notErased === true ? editable : sql.and(editable, notErased);
  }

  /** @internal */
  editableUnlessErased(actor: Actor, alias = ROW): Sql | boolean {
    return this.exceptDelegated(this.apply(this.declaration.editable, actor, alias), actor, alias);
  }

  deletable(actor: Actor, alias = ROW): Sql | boolean {
    const rule = this.declaration.deletable ?? this.declaration.editable;
    return this.exceptDelegated(this.apply(rule, actor, alias), actor, alias);
  }

  pickable(actor: Actor, alias = ROW): Sql {
    const { pickable } = this.declaration;
    if (pickable)
      return sql.and(this.notDeleted(alias), this.notErased(alias), this.apply(pickable, actor, alias));
    return sql.and(this.allows(actor, 'read'), this.scope(actor, alias), this.notErased(alias));
  }

  /** @internal The rows to which the actor may see a link: those that they may read or pick. */
  linkable(actor: Actor, alias = ROW): Sql {
    const readable = sql.and(this.allows(actor, 'read'), this.scope(actor, alias), this.notErased(alias));
    return this.declaration.pickable ? sql.or(readable, this.pickable(actor, alias)) : readable;
  }

  visible(field: Field | Collection, actor: Actor, alias = ROW): Sql | boolean {
    return this.apply(this.declaration.visible?.[declaredName(field)]?.when, actor, alias);
  }

  /** @internal Whether the actor sees every field, as they must to read comments, which can speak of any. Files do not count. */
  fullyVisible(actor: Actor, alias = ROW): Sql | true {
    const rules = this.model.allFields
      .filter(({ kind }) => kind !== 'files')
      .map((field) => this.visible(field, actor, alias));
    return rules.every((rule) => rule === true) || sql.and(...rules);
  }

  revealable(field: Field, actor: Actor, alias = ROW): Sql | boolean {
    const { mask } = field.column;
    if (!mask || actor.via === 'agent') return false;
    const rule = this.declaration.revealable?.[declaredName(field)];
    const byPermission = can(actor, mask.permission) && this.apply(this.declaration.unmaskable, actor, alias);
    const allowed = either(byPermission, rule !== undefined && this.apply(rule, actor, alias));
    const visible = this.visible(field, actor, alias);
    return allowed === false || visible === true ? allowed : sql.and(allowed, visible);
  }

  /** @internal The names of the fields that the actor can change on a row that they may not otherwise update, if on any. */
  changeable(actor: Actor, alias = ROW): Sql | undefined {
    if (!this.declaration.changeable || !this.permission('update') || !this.allows(actor, 'read'))
      return undefined;
    const updates = this.allows(actor, 'update') && this.editableUnlessErased(actor, alias);
    const names = updates === true ? undefined : this.namesWhere(this.declaration.changeable, actor, alias);
    return (
      names &&
      sql`CASE WHEN ${sql.and(sql`${sql.and(updates)} IS NOT TRUE`, this.notErased(alias))} THEN ${names} END`
    );
  }

  /** @internal The names of the fields whose change by the actor waits for approval on a row, if on any. */
  byApproval(actor: Actor, alias = ROW): Sql | undefined {
    return this.namesWhere(this.declaration.byApproval?.fields, actor, alias);
  }

  /** A field as the actor may see it. A masked one is still raw here: wrap it with `fromDatabase`. */
  value(field: Field, actor: Actor, alias = ROW): Sql {
    const column = this.column(field.column, alias);
    const visible = this.visible(field, actor, alias);
    if (field.column.files) return this.files(field, sql`coalesce(${column}, '[]')`, actor, alias);
    if (visible === true) return column;
    const otherwise = this.declaration.visible?.[field.name]?.otherwise;
    return sql`(CASE WHEN ${visible} THEN ${column} ELSE ${otherwise} END)`;
  }

  label(language: string, alias = ROW): Sql {
    const { label } = this.declaration;
    if (typeof label === 'function') return sql`(${label(this.columns(alias) as Columns<Row>, language)})`;
    return sql`${this.column(this.labelField?.column ?? this.key, alias)}::text`;
  }

  private files(field: Field, all: Sql, actor: Actor, alias: string): Sql {
    const rule = this.declaration.visible?.[field.name]?.shared;
    return sql`(CASE WHEN ${sql.and(this.visible(field, actor, alias))} THEN ${all}
      WHEN ${sql.and(rule !== undefined && this.apply(rule, actor, alias))}
      THEN jsonb_path_query_array(${all}, '$[*] ? (@.shared == true)') END)`;
  }

  private column(column: Column, alias: string): Sql {
    return column.added ? columnSql(column, alias) : this.columns(alias)[column.property as keyof Entity];
  }

  /** A `text[]`. Fields often share a rule, which is then in the statement once. */
  private namesWhere(
    rules: Partial<Record<string, RowRule<Row>>> | undefined,
    actor: Actor,
    alias: string,
  ): Sql | undefined {
    if (!rules) return undefined;
    const lists = [...new Set(Object.values(rules))].flatMap((rule) => {
      const when = rule !== undefined && this.apply(rule, actor, alias);
      if (when === false) return [];
      const names = Object.keys(rules).filter((name) => rules[name] === rule);
      return sql`CASE WHEN ${sql.and(when)} THEN ${names}::text[] END`;
    });
    return lists.length > 0 ? lists.reduce((all, list) => sql`${all} || ${list}`) : undefined;
  }

  private notDeleted(alias: string): Sql | true {
    const { deletedAt } = this.model;
    return deletedAt ? sql`${sql.identifier(alias, deletedAt.name)} IS NULL` : true;
  }

  private exceptDelegated(condition: Sql | boolean, actor: Actor, alias: string): Sql | boolean {
    if (!actor.lent?.has(this.name)) return condition;
    return sql.and(condition, this.apply(this.declaration.scope, actor, alias));
  }

  private apply(rule: RowRule<Row> | undefined, actor: Actor, alias: string): Sql | boolean {
    const condition = rule ? rule(this.columns(alias) as Columns<Row>, actor) : true;
    return typeof condition === 'boolean' ? condition : sql`(${condition})`;
  }
}

/** Unlike `sql.or`, it stays a boolean where it can, which tells callers that no row has to be tested. */
function either(one: Sql | boolean, other: Sql | boolean): Sql | boolean {
  if (one === true || other === false) return one;
  return other === true || one === false ? other : sql.or(one, other);
}

/** One rule, under the name of their column, covers all the fields that admins add. */
function declaredName(field: Field | Collection): string {
  return ('column' in field && field.column.added?.host.field) || field.name;
}
