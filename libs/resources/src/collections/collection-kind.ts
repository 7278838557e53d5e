import type { Type } from '@nestjs/common';
import type { Actor, Change, RecordId, Resource, Resources, Sql, UnitOfWork } from 'keelson/core';
import type { FieldMeta } from '../../../core/src/api.js';
import { type Collection, type Filter, MAX_ITEMS, type ModelField } from '../../../core/src/internal.js';
import type { CellFormat } from '../exports/cell-format.js';
import type { Source } from '../query/source.js';
import type { Projection, Shown } from '../reading/projection.js';
import type { JsonSchema } from '../schemas/field-schema.js';

/** One item of a collection, as the entity holds it. */
export type Item = Record<string, unknown>;

/** A record that a change newly points to, which the actor must be allowed to pick. */
export interface Pointer {
  /** Where an error belongs: `lines.0.product`. */
  readonly path: string;
  readonly target: Resource;
  readonly id: unknown;
}

export interface Showing {
  readonly source: Source;
  readonly shown: Shown;
  /** Makes a projection that masks as the record's own does. */
  project(source: Source, shown: Shown): Projection;
}

export interface Selection {
  /** A JSON array, for the record with the alias `ROW`. */
  readonly select: Sql;
  present(items: Item[], record: RecordId): unknown[];
}

export interface Describing {
  readonly resources: Resources;
  describe(resource: Resource, field: ModelField): Promise<FieldMeta>;
}

export interface Exporting {
  readonly format: CellFormat;
  cellOf(field: ModelField): Promise<(value: unknown) => unknown>;
}

/** All that differs between the kinds of field that are kept in another table. One instance serves one field. */
export interface CollectionKind {
  readonly field: Collection;
  /** The entities that it points to, by the name under which `options/` lists their records. */
  readonly targets: ReadonlyMap<string, Type<Item>>;

  /** The stored items of records, by the record's id as text. `viewer` is who will edit them. */
  load(unit: UnitOfWork, ids: readonly RecordId[], viewer?: Viewer): Promise<Map<string, Item[]>>;
  /** Reads what a client sent, and adds its errors to the change. Returns `undefined` if nothing differs. */
  read(input: unknown, change: Change, actor: Actor): Item[] | undefined;
  /** Checks the items that code has put in a change. */
  check(change: Change): void;
  pointers(change: Change, resources: Resources): Pointer[];
  /** Brings the table in line with written changes that touch the field, and sets the field in each `saved`. */
  write(unit: UnitOfWork, changes: readonly Change[], now: Date): Promise<void>;
  /** All of the items as `jsonb`, for the record with the alias `ROW`. Undo keeps it. */
  snapshot(): Sql;
  /** The items of a snapshot, for a change of the locked record. Returns nothing if the actor may not restore them. */
  restore(unit: UnitOfWork, snapshot: string, record: Item): Promise<Item[] | undefined>;

  /** A loaded record's items that its viewer may know of, each with `id` and its raw values by field name. */
  known(record: Readonly<Item>): Item[];
  show(showing: Showing): Selection;
  /** Whether the record has an item that the actor sees. With a filter, whether its items match. */
  matches(source: Source, filter?: Filter): Sql;
  /** Returns the function that writes the items, as the API shows them, into one cell. */
  cell(exporting: Exporting): Promise<(items: Item[]) => string>;
  describe(describing: Describing): Promise<Partial<FieldMeta>>;
  schema(direction: 'input' | 'output'): JsonSchema;
}

export interface Viewer {
  readonly actor: Actor;
  readonly resources: Resources;
}

export function itemsOf(record: Readonly<Item> | undefined, { name }: Collection): Item[] {
  return (record?.[name] ?? []) as Item[];
}

export function listOf(items: JsonSchema): JsonSchema {
  return { type: 'array', maxItems: MAX_ITEMS, items };
}

export function byOwner(pairs: Iterable<readonly [owner: unknown, item: Item]>): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const [owner, item] of pairs) {
    const group = groups.get(String(owner));
    if (group) group.push(item);
    else groups.set(String(owner), [item]);
  }
  return groups;
}
