import { Injectable, type Type } from '@nestjs/common';
import { type Actor, Models, type Resource, Resources, type Sql, sql, UnitOfWork } from 'keelson/core';
import { quoteIdentifier, ROW, storedFields } from '../../../core/src/internal.js';
import type { ChangeJson } from '../api.js';
import type { AuditedTable, LoggedColumn } from '../capture/audited-table.js';
import { hasKeyAmong } from '../reading/record-keys.js';
import { loggedTable } from './logged-table.js';

/** Says which records an actor may know of, also once they are deleted. */
@Injectable()
export class KnownRecords {
  constructor(
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
  ) {}

  /** By id, the names of the fields that are hidden from the actor. A record that they may not know of is left out. */
  async hiddenFields(
    resource: Resource,
    actor: Actor,
    ids: readonly string[],
  ): Promise<Map<string, string[]>> {
    const guarded = [...storedFields(resource.model), ...resource.model.collections]
      .map((field) => ({ name: field.name, visible: resource.visible(field, actor) }))
      .filter(({ visible }) => visible !== true);
    const hidden = guarded.map(
      ({ name, visible }) => sql`CASE WHEN (${visible})::boolean IS NOT TRUE THEN ${name}::text END`,
    );
    const rows = await this.unit.read<{ id: string; known: boolean | null; hidden: string[] }>(sql`
      SELECT ${resource.id()}::text AS id, (${scopeOf(resource, actor)})::boolean AS known,
        array_remove(ARRAY[${sql.join(hidden)}]::text[], NULL) AS hidden
      FROM ${resource.from()} WHERE ${hasKeyAmong(resource, ids)}`);
    const stored = new Set(rows.map(({ id }) => id));
    const gone = ids.filter((id) => !stored.has(id));
    const allGuarded = guarded.map(({ name }) => name);
    return new Map([
      ...rows.filter(({ known }) => known).map((row) => [row.id, row.hidden] as const),
      ...(await this.wereInScope(resource, actor, gone)).map((id) => [id, allGuarded] as const),
    ]);
  }

  /** Those of the changed fields that add or remove a link to a record that the actor may not know of. */
  async unseenLinks(
    { model }: Resource,
    actor: Actor,
    changes: readonly ChangeJson[],
  ): Promise<Set<ChangeJson>> {
    const unseen = new Set<ChangeJson>();
    const idOf = (change: ChangeJson): string => (change.new ?? change.old) as string;
    for (const field of model.collections) {
      const links = changes.filter((change) => change.field === field.name);
      if (field.kind !== 'links' || links.length === 0) continue;
      const target = this.resources.of(field.target as Type<Record<string, unknown>>);
      const rows = await this.unit.read<{ id: string }>(sql`
        SELECT ${target.id()}::text AS id FROM ${target.from()} WHERE ${hasKeyAmong(target, links.map(idOf))} AND ${target.linkable(actor)}`);
      const seen = new Set(rows.map(({ id }) => id));
      for (const link of links) if (!seen.has(idOf(link))) unseen.add(link);
    }
    return unseen;
  }

  /** Whether it can be told, after a deletion, that the record was in the actor's scope. */
  knowsDeleted(resource: Resource, actor: Actor): boolean {
    const scope = scopeOf(resource, actor);
    if (typeof scope === 'boolean' || resource.model.deletedAt) return true;
    return this.lastValues(resource, scope) !== undefined;
  }

  private async wereInScope(resource: Resource, actor: Actor, ids: string[]): Promise<string[]> {
    const scope = scopeOf(resource, actor);
    if (scope === true || ids.length === 0) return ids;
    const last = scope && this.lastValues(resource, scope);
    if (!last) return [];
    // Materialized, so that no value of another model is cast to this one's types.
    const rows = await this.unit.read<{ id: string }>(sql`
      WITH deletion AS MATERIALIZED (
        SELECT DISTINCT ON (record) record AS id, fields, old_values, erased FROM keelson_audit_entries
        WHERE record = ANY (${ids}) AND model = ${last.model} AND operation = 'delete'
        ORDER BY record, keelson_audit_entries.id DESC
      ), intact AS MATERIALIZED (SELECT * FROM deletion WHERE NOT erased)
      SELECT intact.id FROM intact, LATERAL (SELECT ${last.columns}) AS ${sql.identifier(ROW)} WHERE ${scope}`);
    return rows.map(({ id }) => id);
  }

  /**
   * The columns that the rule reads, taken from the entry of the deletion. There are none if the trail lacks one of
   * them, or if the rule reads other rows, which the deletion may have changed.
   */
  private lastValues({ model }: Resource, scope: Sql): { model: string; columns: Sql } | undefined {
    const { text } = scope.compile();
    const table = loggedTable(model, this.models);
    if (!table || /\bselect\b/i.test(text)) return undefined;
    const columns = model.columns
      .filter(({ name }) => text.includes(`${quoteIdentifier(ROW)}.${quoteIdentifier(name)}`))
      .map((column) => lastValue(column, table));
    return columns.includes(undefined) ? undefined : { model: table.model.name, columns: sql.join(columns) };
  }
}

/** Not `resource.scope`, which leaves out soft-deleted rows. */
function scopeOf(resource: Resource, actor: Actor): Sql | boolean {
  return resource.declaration.scope?.(resource.columns(), actor) ?? true;
}

function lastValue({ name, field, sqlType, metadata }: LoggedColumn, table: AuditedTable): Sql | undefined {
  const typed = (text: Sql): Sql => sql`(${text})::${sql.raw(sqlType)} AS ${sql.identifier(name)}`;
  if (metadata.isPrimary) return typed(sql`intact.id`);
  const logged = table.columns.find((column) => column.name === name);
  if (!logged || logged.mask || logged.kind === 'money' || metadata.isArray || metadata.isCreateDate)
    return undefined;
  return typed(sql`intact.old_values[array_position(intact.fields, ${field}::text)]`);
}
