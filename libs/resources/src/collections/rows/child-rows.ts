import type { Type } from '@nestjs/common';
import {
  type Actor,
  Change,
  hydrate,
  type RecordId,
  type Resource,
  type Resources,
  type Sql,
  sql,
  type UnitOfWork,
} from 'keelson/core';
import type { FieldMeta } from '../../../../core/src/api.js';
import { type ModelColumn, ROW, type RowsField } from '../../../../core/src/internal.js';
import { isRelation, Source } from '../../query/source.js';
import type { Shown } from '../../reading/projection.js';
import { type JsonSchema, keySchema, shownSchema, takenSchema } from '../../schemas/field-schema.js';
import { RecordValidator } from '../../validation/record-validator.js';
import { insertStatement, updateStatement } from '../../writing/statements.js';
import {
  byOwner,
  type CollectionKind,
  type Describing,
  type Exporting,
  type Item,
  itemsOf,
  listOf,
  type Pointer,
  type Selection,
  type Showing,
} from '../collection-kind.js';
import { readRows } from './read-rows.js';
import { rowsCell } from './rows-cell.js';
import { rowChanges } from './row-changes.js';

/** A one-to-many field. Its rows are read, checked and written by the code that does so for records. */
export class ChildRows implements CollectionKind {
  readonly targets: ReadonlyMap<string, Type<Item>>;
  private readonly rows: Resource;
  private readonly validator: RecordValidator;

  constructor(
    private readonly resource: Resource,
    readonly field: RowsField,
  ) {
    this.rows = resource.rowsOf(field);
    this.validator = new RecordValidator(this.rows.model);
    this.targets = new Map(
      this.rows.fields
        .filter(isRelation)
        .map(({ name, column }) => [`${field.name}.${name}`, column.target as Type<Item>]),
    );
  }

  async load(unit: UnitOfWork, ids: readonly RecordId[]): Promise<Map<string, Item[]>> {
    const { rows, field } = this;
    const found = await unit.read(sql`
      SELECT ${this.loaded} FROM ${rows.from()}
      WHERE ${this.column(field.owner)} = ANY(${ids}) ORDER BY ${this.column(field.position)}, ${rows.id()}`);
    return byOwner(found.map((row) => [row[field.owner.name], hydrate(rows.model, row)]));
  }

  read(input: unknown, change: Change, actor: Actor): Item[] | undefined {
    const { field, rows, validator } = this;
    return readRows({ field, rows, validator, actor }, input, change);
  }

  check(change: Change): void {
    for (const [index, row] of rowChanges(this.field, this.rows, change).kept.entries()) {
      this.validator.checkValues(row);
      change.errors.push(...row.errors.map((error) => ({ ...error, field: this.path(index, error.field) })));
    }
  }

  pointers(change: Change, resources: Resources): Pointer[] {
    return rowChanges(this.field, this.rows, change).kept.flatMap(({ values }, index) =>
      this.rows.fields.filter(isRelation).flatMap((field) => {
        const id = values[field.column.property];
        return id == null
          ? []
          : { path: this.path(index, field.name), target: resources.targetOf(field), id };
      }),
    );
  }

  async write(unit: UnitOfWork, changes: readonly Change[], now: Date): Promise<void> {
    const { rows, field } = this;
    const ids = changes.map(({ after }) => after[this.resource.key.property] as RecordId);
    const all = changes.map((change) => rowChanges(field, rows, change));
    for (const [index, { kept }] of all.entries())
      for (const row of kept) if (!row.before) row.values[field.owner.property] = ids[index];

    const removed = all.flatMap((each) => each.removed);
    const changed = all.flatMap(({ kept }) => kept).filter(({ values }) => Object.keys(values).length > 0);
    const [updated, added] = [changed.filter((row) => row.before), changed.filter((row) => !row.before)];
    if (removed.length > 0)
      await unit.query(sql`DELETE FROM ${rows.from()} WHERE ${rows.id()} = ANY(${removed})`);
    if (updated.length > 0) await unit.query(updateStatement(rows, updated, now));
    if (added.length > 0) await unit.query(insertStatement(rows, added));

    const saved = await this.load(unit, ids);
    for (const [index, { after }] of changes.entries())
      after[field.name] = saved.get(String(ids[index])) ?? [];
  }

  snapshot(): Sql {
    const { rows, field } = this;
    const item = ({ name }: ModelColumn): Sql => sql.identifier('item', name);
    const leftOut = rows.model.columns
      .filter(({ metadata }) => !metadata.isSelect || metadata.isVersion || metadata.isUpdateDate)
      .map(({ name }) => name);
    return sql`(SELECT coalesce(jsonb_agg(to_jsonb(item.*) - ${leftOut}::text[] ORDER BY ${item(field.position)}, ${item(rows.key)}), '[]')
      FROM ${rows.from('item')} WHERE ${item(field.owner)} = ${this.resource.id()})`;
  }

  async restore(unit: UnitOfWork, snapshot: string, record: Item): Promise<Item[] | undefined> {
    const { rows, field } = this;
    const found = await unit.query(sql`
      SELECT ${this.loaded} FROM jsonb_populate_recordset(NULL::${sql.raw(rows.model.table)}, ${snapshot}::jsonb) AS ${sql.identifier(ROW)}`);
    const filledIn = rows.model.columns.filter(
      ({ metadata: { isVersion, isUpdateDate, asExpression } }) => isVersion || isUpdateDate || asExpression,
    );
    const items = found.map((row) => hydrate(rows.model, row));
    for (const item of items) for (const { property } of filledIn) delete item[property];

    const guarded = rows.fields.filter(
      (each) => each.column.mask && rows.revealable(each, unit.actor) !== true,
    );
    const { kept } = rowChanges(field, rows, new Change(record, { [field.name]: items }));
    const replacesMasked = kept.some(
      ({ before, values }) => before && guarded.some(({ column }) => values[column.property] != null),
    );
    return replacesMasked ? undefined : items;
  }

  known(record: Readonly<Item>): Item[] {
    const { key, fields } = this.rows;
    return itemsOf(record, this.field).map((row) => ({
      id: row[key.property],
      ...Object.fromEntries(fields.map(({ name, column }) => [name, row[column.property]])),
    }));
  }

  show({ source: parent, shown, project }: Showing): Selection {
    const { resource, rows, field } = this;
    let owner: RecordId;
    const asPartOfRecord: Shown = {
      record: (model, id) => shown.record(model, id),
      rawValues: (_model, _id, names) =>
        shown.rawValues(
          resource.model.name,
          owner,
          names.map((name) => `${field.name}.${name}`),
        ),
    };
    const source = new Source(rows, parent.actor, parent.language, parent.resources);
    const projection = project(source, asPartOfRecord);
    return {
      // The rows have the record's alias, so its id is passed in under another.
      select: sql`(SELECT json_agg(item ORDER BY item.place, item.id) FROM (SELECT ${resource.id()} AS id) AS owner, LATERAL (
        SELECT ${projection.select}, ${this.column(field.position)} AS place FROM ${source.from}
        WHERE ${this.column(field.owner)} = owner.id) AS item)`,
      present(items, record) {
        owner = record;
        return items.map((item) => {
          const row = projection.present(item);
          return Object.fromEntries([['id', row.id], ...rows.fields.map(({ name }) => [name, row[name]])]);
        });
      },
    };
  }

  matches(): Sql {
    const owner = sql.identifier('item', this.field.owner.name);
    return sql`EXISTS (SELECT FROM ${this.rows.from('item')} WHERE ${owner} = ${this.resource.id()})`;
  }

  cell(exporting: Exporting): Promise<(items: Item[]) => string> {
    return rowsCell(this.rows.fields, exporting);
  }

  async describe({ describe }: Describing): Promise<Partial<FieldMeta>> {
    const fields: FieldMeta[] = [];
    for (const field of this.rows.fields) fields.push(await describe(this.rows, field));
    return { fields, inGrid: this.field.inGrid ?? false };
  }

  schema(direction: 'input' | 'output'): JsonSchema {
    const { rows } = this;
    const id = keySchema(rows.key.sqlType);
    if (direction === 'output') {
      const properties = {
        id,
        ...Object.fromEntries(rows.fields.map((each) => [each.name, shownSchema(rows, each)])),
      };
      return listOf({ type: 'object', required: Object.keys(properties), properties });
    }
    const taken = rows.fields
      .filter(({ readOnly }) => !readOnly)
      .map((each) => [each.name, takenSchema(each)]);
    return listOf({
      type: 'object',
      description:
        'A row with an id changes that row, and one without is new. A row that is left out is removed.',
      properties: { id, ...Object.fromEntries(taken) },
    });
  }

  private get loaded(): Sql {
    const columns = this.rows.model.columns.filter(({ metadata }) => metadata.isSelect);
    return sql.join(columns.map((column) => this.column(column)));
  }

  private column({ property }: ModelColumn): Sql {
    return this.rows.columns()[property] as Sql;
  }

  private path(index: number, name: string): string {
    return `${this.field.name}.${index}.${name}`;
  }
}
