import { Injectable } from '@nestjs/common';
import {
  type Model,
  Models,
  type RecordId,
  type Resource,
  Resources,
  type Sql,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import type { DeletePreviewJson } from '../api.js';

type Effect = keyof DeletePreviewJson;

/** Rows that a deletion reaches through one chain of foreign keys. */
interface Reached {
  readonly model: Model;
  readonly effect: Effect;
  /** Absent when the caller may not count them. */
  readonly where?: Sql;
}

/** Says which other records the database deletes or unlinks together with a record. */
@Injectable()
export class DeletePreview {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly translator: Translator,
  ) {}

  /** Without an id it lists the kinds of record, and counts nothing. */
  async of({ model, key }: Resource, id?: RecordId): Promise<DeletePreviewJson> {
    const start = id === undefined ? undefined : sql`${sql.identifier(key.name)} = ${id}`;
    // A soft delete leaves the row, and so all that points to it.
    const reached = model.deletedAt ? [] : this.follow(model, start, []);
    const preview: DeletePreviewJson = { deleted: [], unlinked: [] };
    for (const effect of ['deleted', 'unlinked'] as const) {
      for (const each of this.models.all) {
        const chains = reached.filter((chain) => chain.model === each && chain.effect === effect);
        const count = chains.length > 0 ? await this.count(each, chains) : 0;
        if (count !== 0) preview[effect].push({ model: each.name, label: this.labelOf(each), count });
      }
    }
    return preview;
  }

  private follow(parent: Model, parentRows: Sql | undefined, path: readonly Model[]): Reached[] {
    const unlinked = this.models.all.flatMap((model) => this.linksTo(model, parent, parentRows));
    const byKeys = this.models.all.flatMap((model) =>
      model.metadata.foreignKeys.flatMap((key): Reached[] => {
        if (key.referencedEntityMetadata !== parent.metadata) return [];
        // Child rows are a part of what is being deleted.
        if (parent.collections.some(({ owner }) => key.columns.includes(owner.metadata))) return [];
        if (key.onDelete !== 'CASCADE' && key.onDelete !== 'SET NULL') return [];
        const isCycle = key.onDelete === 'CASCADE' && [...path, parent].includes(model);
        const where =
          parentRows && !isCycle && this.seesAll(model, key.columnNames)
            ? sql`(${columnList(key.columnNames)}) IN (
                SELECT ${columnList(key.referencedColumnNames)} FROM ${sql.raw(parent.table)} WHERE ${parentRows})`
            : undefined;
        if (key.onDelete === 'SET NULL') return [{ model, effect: 'unlinked', where }];
        return [
          { model, effect: 'deleted', where },
          ...(isCycle ? [] : this.follow(model, where, [...path, parent])),
        ];
      }),
    );
    return [...unlinked, ...byKeys];
  }

  private linksTo(model: Model, target: Model, targetRows: Sql | undefined): Reached[] {
    return model.collections.flatMap((field): Reached[] => {
      if (field.kind !== 'links' || field.target !== target.entity) return [];
      const isShown = this.resources.ofModel(model.name)?.visible(field, this.unit.actor) === true;
      const where =
        targetRows && isShown && this.seesAll(model, [])
          ? sql`${keyOf(model)} IN (SELECT ${sql.identifier(field.owner.name)} FROM ${sql.raw(field.table.table)}
              WHERE ${sql.identifier(field.link.name)} IN (SELECT ${keyOf(target)} FROM ${sql.raw(target.table)} WHERE ${targetRows}))`
          : undefined;
      return [{ model, effect: 'unlinked', where }];
    });
  }

  /** A count, even a zero, would tell of rows outside the caller's scope. */
  private seesAll(model: Model, columns: readonly string[]): boolean {
    const { actor } = this.unit;
    const resource = this.resources.ofModel(model.name);
    if (!resource?.allows(actor, 'read') || resource.declaration.asksReason) return false;
    const links = resource.fields.filter(({ column }) => columns.includes(column.name));
    return (
      (resource.declaration.scope?.(resource.columns(), actor) ?? true) === true &&
      links.every((field) => resource.visible(field, actor) === true)
    );
  }

  private async count({ table, deletedAt }: Model, chains: readonly Reached[]): Promise<number | null> {
    const conditions = chains.flatMap(({ where }) => where ?? []);
    if (conditions.length < chains.length) return null;
    const isLive = !deletedAt || sql`${sql.identifier(deletedAt.name)} IS NULL`;
    const [row] = await this.unit.read<{ count: number }>(
      sql`SELECT count(*)::integer FROM ${sql.raw(table)} WHERE ${sql.and(sql.or(...conditions), isLive)}`,
    );
    return row?.count ?? 0;
  }

  private labelOf({ name }: Model): string {
    const resource = this.resources.ofModel(name);
    return this.translator.translate(
      this.unit.call.locale,
      resource ? `resource.${resource.name}` : `model.${name}`,
    );
  }
}

function keyOf({ keys }: Model): Sql {
  return columnList(keys.map(({ name }) => name));
}

function columnList(names: readonly string[]): Sql {
  return sql.join(names.map((name) => sql.identifier(name)));
}
