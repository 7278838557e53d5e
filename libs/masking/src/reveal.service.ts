import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  can,
  type Masked,
  type Model,
  Models,
  Problem,
  readKey,
  type RecordId,
  type Resource,
  ResourceGate,
  Resources,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { DataSource } from 'typeorm';
import { fromDatabase, type ModelColumn, pathInRows } from '../../core/src/internal.js';

@Injectable()
export class RevealService {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly dataSource: DataSource,
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly trail: AuditTrail,
  ) {}

  /** `name` is a resource's, or that of an entity that has none. So a resource's row rules cannot be passed by. */
  reveal(name: string, id: RecordId, field: string): Promise<unknown> {
    const model = this.models.find(name);
    const tables = this.resources.all.flatMap((each) => [
      each.model,
      ...each.model.collections.map(({ table }) => table),
    ]);
    const isBare =
      model &&
      !this.resources.all.some((each) => each.name === name) &&
      !tables.some(({ table }) => table === model.table);
    return isBare
      ? this.fromEntity(model, id, field)
      : this.fromResource(this.resources.named(name), id, field);
  }

  private async fromResource(resource: Resource, id: RecordId, name: string): Promise<unknown> {
    const { actor } = this.unit;
    const key = readKey(id, resource.key);
    this.aim(resource.model, key);
    this.gate.enter(resource, 'read');

    if (pathInRows(resource.model, name)) return this.fromRow(resource, key, name);
    const field = resource.field(name);
    if (!field?.column.mask)
      throw Problem.invalid({ field: 'field', code: field ? 'not_masked' : 'unknown_field' });
    const [row] = await this.unit.read<{ value: unknown; allowed: boolean | null }>(sql`
      SELECT ${resource.value(field, actor)} AS value, ${sql.and(resource.revealable(field, actor))} AS allowed
      FROM ${resource.from()} WHERE ${resource.id()} = ${key} AND ${resource.scope(actor)}`);
    if (!row) throw Problem.notFound();
    if (!row.allowed) throw Problem.forbidden();
    return this.disclose(field.column, fromDatabase(field.column, row.value));
  }

  /** `path` is `<field>.<row id>.<field of the row>`. The record's rules decide whether the row can be seen. */
  private async fromRow(resource: Resource, key: RecordId | undefined, path: string): Promise<unknown> {
    const { actor } = this.unit;
    const { rows: collection, row: rowId, column } = pathInRows(resource.model, path)!;
    const rows = resource.rowsOf(collection);
    const field = rows.field(column.field);
    if (!field || !column.mask)
      throw Problem.invalid({ field: 'field', code: field ? 'not_masked' : 'unknown_field' });
    const [row] = await this.unit.read<{ value: unknown }>(sql`
      SELECT ${rows.value(field, actor, 'item')} AS value FROM ${resource.from()}
      JOIN ${rows.from('item')} ON ${sql.identifier('item', collection.owner.name)} = ${resource.id()}
      WHERE ${resource.id()} = ${key} AND ${rows.id('item')} = ${readKey(rowId, rows.key)}
        AND ${sql.and(resource.scope(actor), resource.visible(collection, actor))}`);
    if (!row) throw Problem.notFound();
    if (!rows.revealable(field, actor)) throw Problem.forbidden();
    return this.disclose(
      { ...column, field: `${collection.name}.${field.name}` },
      fromDatabase(column, row.value),
    );
  }

  /** An entity has no row rules, so the column's permission decides alone. A composite key is joined by commas. */
  private async fromEntity(model: Model, id: RecordId, name: string): Promise<unknown> {
    const parts = model.keys.length > 1 ? String(id).split(',') : [id];
    const key = model.keys.map((column, index) => readKey(parts[index], column));
    const isKey = parts.length === key.length && !key.includes(undefined);
    this.aim(model, isKey ? key.join(',') : undefined);

    const column = model.columns.find(({ field }) => field === name);
    if (!column?.mask) throw Problem.invalid({ field: 'field', code: 'not_masked' });
    if (!can(this.unit.actor, column.mask.permission)) throw Problem.forbidden();
    if (!isKey) throw Problem.notFound();
    const entity = await this.dataSource.manager
      .createQueryBuilder(model.entity, 'record')
      .addSelect(`record.${column.property}`)
      .where(Object.fromEntries(model.keys.map(({ property }, index) => [property, key[index]])))
      .getOne();
    if (!entity) throw Problem.notFound();
    return this.disclose(column, column.metadata.getEntityValue(entity));
  }

  /** From here on, a refusal is logged against the record. */
  private aim(model: Model, key: RecordId | undefined): void {
    this.unit.call.target = { model: model.name, record: key?.toString() };
    this.unit.annotate({ kind: 'reveal', action: 'reveal' });
  }

  private disclose({ field, kind }: ModelColumn, masked: unknown): unknown {
    this.trail.record({ kind: 'reveal', ...this.unit.call.target, revealed: [field] });
    const value = (masked as Masked<unknown> | null)?.unmask() ?? null;
    return value !== null && (kind === 'number' || kind === 'integer') ? Number(value) : value;
  }
}
