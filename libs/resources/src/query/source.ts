import { type Actor, type Resource, type Resources, type Sql, sql } from 'keelson/core';
import { type ModelField, ROW } from '../../../core/src/internal.js';

/** A field of the listed record, or of a record that it points to. */
export interface Term {
  /** As the client names it: `name`, or `manager.name`. */
  readonly path: string;
  readonly field: ModelField;
  /** For a field of a record that is pointed to: the relation that leads there. */
  readonly through?: ModelField;
  /** What the actor may see of it. Raw for a masked field. */
  readonly value: Sql;
  readonly nullable: boolean;
  /** For a relation of the listed record. */
  readonly label?: Sql;
  /** For a masked field: the rows on which the actor may reveal it. */
  readonly revealable?: Sql | boolean;
}

/** A resource's table, joined to what it points to, as one actor may see them. */
export class Source {
  readonly from: Sql;
  readonly scope: Sql;

  constructor(
    readonly resource: Resource,
    readonly actor: Actor,
    readonly language: string,
    readonly resources: Resources,
    /** Shows the `dated` fields as they are on this day. Today's values still decide the scope. */
    on?: string,
  ) {
    // PostgreSQL drops the joins that a statement does not use.
    const joins = resource.fields.filter(isRelation).map((field) => {
      const target = resources.targetOf(field);
      return sql` LEFT JOIN ${target.from(aliasOf(field))} ON ${target.id(aliasOf(field))} = ${resource.value(field, actor)}`;
    });
    this.from = sql`${on ? tableOn(resource, on, actor) : resource.from()}${sql.join(joins, '')}`;
    this.scope = on ? sql`true` : resource.scopeWithDelegated(actor);
  }

  own(field: ModelField): Term {
    const { resource, actor } = this;
    return {
      path: field.name,
      field,
      value: resource.value(field, actor),
      // Records that are older than an added field have no value, even if it is required.
      nullable:
        field.column.metadata.isNullable ||
        field.column.added !== undefined ||
        resource.visible(field, actor) !== true,
      label: isRelation(field)
        ? this.resources.targetOf(field).label(this.language, aliasOf(field))
        : undefined,
      revealable: field.column.mask && resource.revealable(field, actor),
    };
  }

  /** Nothing, for a path that is not declared. */
  term(path: string): Term | undefined {
    const own = this.resource.field(path);
    if (own) return this.own(own);
    const [name = '', ...inner] = path.split('.');
    const field = this.resource.field(name);
    return field && isRelation(field) ? this.through(field, inner.join('.')) : undefined;
  }

  private through(relation: ModelField, name: string): Term | undefined {
    const { actor } = this;
    const target = this.resources.targetOf(relation);
    const field = target.field(name);
    if (!field) return undefined;
    const alias = aliasOf(relation);
    // A relation shows its label to anyone. The rest is null unless the actor could open that record.
    const mayOpen = target.allows(actor, 'read') && !target.declaration.asksReason;
    const readable = field === target.labelField || sql.and(mayOpen, target.scope(actor, alias));
    const revealable = mayOpen && target.revealable(field, actor, alias);
    const isUnset = sql`${sql.identifier(ROW, relation.column.name)} IS NULL`;
    return {
      path: `${relation.name}.${name}`,
      field,
      through: relation,
      value: sql`(CASE WHEN ${sql.and(readable)} THEN ${target.value(field, actor, alias)} END)`,
      nullable: true,
      revealable: field.column.mask && revealable && sql.or(isUnset, sql.and(readable, revealable)),
    };
  }
}

export function isRelation(field: ModelField): boolean {
  return field.kind === 'relation';
}

function tableOn(resource: Resource, date: string, actor: Actor): Sql {
  const row = resource.columns();
  const values = { ...row, ...resource.declaration.dated?.on(row, date, actor) };
  const columns = resource.model.columns.map(
    ({ property, name }) => sql`${values[property]} AS ${sql.identifier(name)}`,
  );
  return sql`(SELECT ${sql.join(columns)} FROM ${resource.from()} WHERE ${resource.scopeWithDelegated(actor)}) AS ${sql.identifier(ROW)}`;
}

function aliasOf(relation: ModelField): string {
  return `to_${relation.name}`;
}
