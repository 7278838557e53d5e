import type { Type } from '@nestjs/common';
import {
  type Change,
  Problem,
  readKey,
  type RecordId,
  type Resource,
  type Resources,
  type Sql,
  sql,
  type UnitOfWork,
} from 'keelson/core';
import type { FieldMeta } from '../../../../core/src/api.js';
import type { Filter, LinksField } from '../../../../core/src/internal.js';
import type { Source } from '../../query/source.js';
import { type JsonSchema, keySchema } from '../../schemas/field-schema.js';
import { joinParts } from '../../sheets/list-cell.js';
import {
  byOwner,
  type CollectionKind,
  type Describing,
  type Item,
  itemsOf,
  listOf,
  type Pointer,
  type Selection,
  type Showing,
  type Viewer,
} from '../collection-kind.js';
import { readLinks } from './read-links.js';

const LINKED = 'linked';

/** The stored links to records that their viewer may not know of. Rules see them, and no save removes them. */
const unseen = new WeakSet<Item>();

/** A many-to-many field. The entity holds each link as an object with the other record's key. */
export class Links implements CollectionKind {
  readonly targets: ReadonlyMap<string, Type<Item>>;
  private readonly junction: Sql;
  private readonly owner: Sql;
  private readonly link: Sql;
  /** The property of the other entity's key. */
  private readonly key: string;

  constructor(
    private readonly resource: Resource,
    readonly field: LinksField,
  ) {
    this.targets = new Map([[field.name, field.target as Type<Item>]]);
    this.junction = sql`${sql.raw(field.table.table)} AS link`;
    this.owner = sql.identifier('link', field.owner.name);
    this.link = sql.identifier('link', field.link.name);
    this.key = field.link.metadata.referencedColumn!.propertyName;
  }

  async load(unit: UnitOfWork, ids: readonly RecordId[], viewer?: Viewer): Promise<Map<string, Item[]>> {
    const target = viewer && this.target(viewer.resources);
    const isSeen = target
      ? sql`EXISTS (SELECT FROM ${target.from(LINKED)} WHERE ${target.id(LINKED)} = ${this.link} AND ${target.linkable(viewer.actor, LINKED)})`
      : sql`true`;
    const rows = await unit.read(sql`
      SELECT ${this.owner} AS owner, ${this.link} AS id, ${isSeen} AS seen FROM ${this.junction}
      WHERE ${this.owner} = ANY(${ids}) ORDER BY 2`);
    return byOwner(
      rows.map(({ owner, id, seen }) => {
        const item = { [this.key]: id };
        if (!seen) unseen.add(item);
        return [owner, item];
      }),
    );
  }

  read(input: unknown, change: Change): Item[] | undefined {
    const before = itemsOf(change.before, this.field);
    const current = this.seenIds(change.before);
    const wanted = readLinks(this.field, input, current, change);
    const isSame = wanted?.length === current.length && without(wanted, current).length === 0;
    if (!wanted || (change.before && isSame)) return undefined;
    return [...before.filter((item) => unseen.has(item)), ...wanted.map((id) => ({ [this.key]: id }))];
  }

  check(): void {}

  /** A guess at a link that the actor cannot see counts as a new one, and so fails as any other unknown id does. */
  pointers({ before, values }: Change, resources: Resources): Pointer[] {
    return without(this.seenIds(values), this.seenIds(before)).map((id) => ({
      path: this.field.name,
      target: this.target(resources),
      id,
    }));
  }

  async write(unit: UnitOfWork, changes: readonly Change[]): Promise<void> {
    const [added, removed]: [Pair[], Pair[]] = [[], []];
    for (const { before, values, after } of changes) {
      const owner = after[this.resource.key.property];
      const stored = itemsOf(before, this.field);
      const items = [
        ...new Set([...stored.filter((item) => unseen.has(item)), ...itemsOf(values, this.field)]),
      ];
      for (const id of without(this.idsOf(items), this.idsOf(stored))) added.push([owner, id]);
      for (const id of without(this.idsOf(stored), this.idsOf(items))) removed.push([owner, id]);
      after[this.field.name] = items;
    }
    const { table, owner, link } = this.field;
    if (removed.length > 0)
      await unit.query(
        sql`DELETE FROM ${this.junction} WHERE (${this.owner}, ${this.link}) IN (${this.rowsOf(removed)})`,
      );
    if (added.length > 0)
      await unit.query(sql`
        INSERT INTO ${sql.raw(table.table)} (${sql.identifier(owner.name)}, ${sql.identifier(link.name)})
        ${this.rowsOf(added)} ON CONFLICT DO NOTHING`);
  }

  snapshot(): Sql {
    return sql`(SELECT coalesce(jsonb_agg(${this.link}::text ORDER BY ${this.link}), '[]')
      FROM ${this.junction} WHERE ${this.owner} = ${this.resource.id()})`;
  }

  async restore(_unit: UnitOfWork, snapshot: string, record: Item): Promise<Item[] | undefined> {
    const ids = (JSON.parse(snapshot) as string[]).map((id) => readKey(id, this.field.link)!);
    const hidden = itemsOf(record, this.field).filter((item) => unseen.has(item));
    if (without(this.idsOf(hidden), ids).length > 0) return undefined;
    return [...hidden, ...without(ids, this.idsOf(hidden)).map((id) => ({ [this.key]: id }))];
  }

  known(record: Readonly<Item>): Item[] {
    return this.seenIds(record).map((id) => ({ id }));
  }

  show({ source, shown }: Showing): Selection {
    const target = this.target(source.resources);
    const label = sql`coalesce(${target.label(source.language, LINKED)}, '')`;
    // `pg` reads a bigint as text, and the API sends it so.
    const id = target.key.sqlType === 'bigint' ? sql`${this.link}::text` : this.link;
    return {
      select: sql`(SELECT json_agg(json_build_object('id', ${id}, 'label', ${label}) ORDER BY ${label}, ${this.link}) ${this.seenBy(source)})`,
      present(items) {
        for (const item of items) shown.record(target.model.name, item.id as RecordId);
        return items;
      },
    };
  }

  matches(source: Source, filter?: Filter): Sql {
    if (!filter) return sql`EXISTS (SELECT ${this.seenBy(source)})`;
    const ids = [...new Set(filter.values.map((value) => readKey(value, this.field.link)))];
    if (ids.includes(undefined)) throw Problem.invalid({ field: this.field.name, code: 'missing_record' });
    const among = sql`${this.seenBy(source)} AND ${this.link} = ANY(${ids})`;
    if (filter.operator === 'all') return sql`(SELECT count(*) ${among}) = ${ids.length}`;
    return filter.operator === 'ne' ? sql`NOT EXISTS (SELECT ${among})` : sql`EXISTS (SELECT ${among})`;
  }

  async cell(): Promise<(items: Item[]) => string> {
    return (items) =>
      joinParts(
        items.map(({ label }) => String(label)),
        ', ',
      );
  }

  async describe({ resources }: Describing): Promise<Partial<FieldMeta>> {
    return { target: this.target(resources).name };
  }

  schema(direction: 'input' | 'output'): JsonSchema {
    const id = keySchema(this.field.link.sqlType);
    if (direction === 'output')
      return listOf({
        type: 'object',
        required: ['id', 'label'],
        properties: { id, label: { type: 'string' } },
      });
    const edit = {
      type: 'object',
      properties: { add: listOf(id), remove: listOf(id) },
      additionalProperties: false,
    };
    return { anyOf: [listOf(id), edit] };
  }

  /** `FROM … WHERE …` for the record's links that the actor may see. */
  private seenBy({ resources, actor }: Source): Sql {
    const target = this.target(resources);
    return sql`FROM ${this.junction} JOIN ${target.from(LINKED)} ON ${target.id(LINKED)} = ${this.link}
      WHERE ${this.owner} = ${this.resource.id()} AND ${target.linkable(actor, LINKED)}`;
  }

  private rowsOf(pairs: readonly Pair[]): Sql {
    const arrays = [this.field.owner, this.field.link].map(
      ({ sqlType }, index) => sql`${pairs.map((pair) => pair[index])}::${sql.raw(sqlType)}[]`,
    );
    return sql`SELECT * FROM unnest(${sql.join(arrays)})`;
  }

  private seenIds(record?: Readonly<Item>): RecordId[] {
    return this.idsOf(itemsOf(record, this.field).filter((item) => !unseen.has(item)));
  }

  private idsOf(items: readonly Item[]): RecordId[] {
    return items.map((item) => item[this.key] as RecordId);
  }

  private target(resources: Resources): Resource {
    return resources.of(this.field.target as Type<Item>);
  }
}

type Pair = readonly [owner: unknown, linked: RecordId];

function without(ids: readonly RecordId[], others: readonly RecordId[]): RecordId[] {
  const excluded = new Set(others.map(String));
  return ids.filter((id) => !excluded.has(String(id)));
}
