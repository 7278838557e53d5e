import { Injectable } from '@nestjs/common';
import {
  hydrate,
  prepared,
  Problem,
  readKey,
  type RecordId,
  type Resource,
  Resources,
  type Sql,
  sql,
  type Stored,
  UnitOfWork,
} from 'keelson/core';
import {
  addedColumns,
  type Collection,
  columnSql,
  isCollection,
  type ModelColumn,
  type ModelField,
  ROW,
} from '../../../core/src/internal.js';
import type { Viewer } from '../collections/collection-kind.js';
import { collectionsOf } from '../collections/kinds.js';

type Row = Record<string, unknown>;

// Weaker than FOR UPDATE only in that rows which point to this one can still be written.
const LOCK = sql`FOR NO KEY UPDATE OF ${sql.identifier(ROW)}`;

/** Loads rows as entities, with their collections and no other relation. Nothing is shown to the actor yet, so no read is logged. */
@Injectable()
export class StoredRecords {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
  ) {}

  /** Returns a record that the actor may read, or throws a 404. */
  async load(resource: Resource, id: RecordId): Promise<Stored> {
    const [stored] = await this.withRights(resource, [keyOf(resource, id)]);
    if (!stored) throw Problem.notFound();
    return stored;
  }

  /** Returns those that the actor may read, with what the actor may do to each. */
  async withRights(resource: Resource, ids: readonly RecordId[], { lock = false } = {}): Promise<Stored[]> {
    const { actor } = this.unit;
    const fieldsWhere = (holds: (field: ModelField | Collection) => Sql | boolean): Sql => {
      const names = resource.model.allFields.flatMap((field) => {
        const when = holds(field);
        return when === false ? [] : sql`CASE WHEN ${sql.and(when)} THEN ${field.name}::text END`;
      });
      return sql`ARRAY[${sql.join(names)}]::text[]`;
    };
    const rights = sql`,
      ${sql.and(resource.editable(actor))} AS "_editable",
      ${sql.and(resource.deletable(actor))} AS "_deletable",
      ${fieldsWhere((field) => !isCollection(field) && resource.revealable(field, actor))} AS "_revealable",
      ${fieldsWhere((field) => not(resource.visible(field, actor)))} AS "_hidden"`;
    const rows = await this.select(resource, ids, resource.scopeWithDelegated(actor), lock, rights);
    const entities = await this.entities(resource, rows, { actor, resources: this.resources });
    return rows.map((row, index) => ({
      entity: entities[index] as Row,
      editable: row._editable === true,
      deletable: row._deletable === true,
      revealable: new Set(row._revealable as string[]),
      hidden: new Set(row._hidden as string[]),
    }));
  }

  /** Returns those that meet the condition, whoever the actor is. */
  async unscoped(
    resource: Resource,
    ids: readonly RecordId[],
    { where = sql`true`, lock = false } = {},
  ): Promise<Row[]> {
    return this.entities(resource, await this.select(resource, ids, where, lock));
  }

  /** Collections take a statement of their own: one that had waited for the lock would see them as they were before. */
  private async entities(resource: Resource, rows: readonly Row[], viewer?: Viewer): Promise<Row[]> {
    const entities = rows.map((row) => hydrate(resource.model, row));
    for (const collection of rows.length > 0 ? collectionsOf(resource) : []) {
      const ids = rows.map((row) => row[resource.key.name] as RecordId);
      const items = await collection.load(this.unit, ids, viewer);
      for (const [index, entity] of entities.entries())
        entity[collection.field.name] = items.get(String(ids[index])) ?? [];
    }
    return entities;
  }

  private select(
    resource: Resource,
    ids: readonly RecordId[],
    where: Sql,
    lock: boolean,
    more = sql``,
  ): Promise<Row[]> {
    const keys = ids.flatMap((id) => readKey(id, resource.key) ?? []);
    const select = sql`
      SELECT ${columnList(loadedColumns(resource))}${more} FROM ${resource.from()}
      WHERE ${hasKeyIn(resource, keys)} AND (${where}) ORDER BY ${resource.id()} ${lock ? LOCK : sql``}`;
    const statement = keys.length === 1 ? prepared(select) : select;
    return lock ? this.unit.query(statement) : this.unit.read(statement);
  }
}

/** All but those with `select: false`, such as a password hash. */
export function loadedColumns({ model }: Resource): ModelColumn[] {
  return [...model.columns.filter(({ metadata }) => metadata.isSelect), ...addedColumns(model)];
}

export function columnList(columns: readonly ModelColumn[]): Sql {
  return sql.join(
    columns.map((column) =>
      column.added
        ? sql`${columnSql(column, ROW)} AS ${sql.identifier(column.name)}`
        : columnSql(column, ROW),
    ),
  );
}

export function hasKeyIn(resource: Resource, keys: readonly unknown[]): Sql {
  return keys.length === 1 ? sql`${resource.id()} = ${keys[0]}` : sql`${resource.id()} = ANY(${keys})`;
}

/** An id that no row could have is a 404. */
export function keyOf(resource: Resource, id: RecordId): RecordId {
  const key = readKey(id, resource.key);
  if (key === undefined) throw Problem.notFound();
  return key;
}

function not(condition: Sql | boolean): Sql | boolean {
  return typeof condition === 'boolean' ? !condition : sql`${condition} IS NOT TRUE`;
}
