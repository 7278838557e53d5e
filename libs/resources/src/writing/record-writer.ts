import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import {
  type Change,
  Events,
  Problem,
  type RecordId,
  type Resource,
  Resources,
  sql,
  type Stored,
  UnitOfWork,
} from 'keelson/core';
import { isRelation } from '../query/source.js';
import { RecordTable } from './record-table.js';
import { RuleRunner } from './rule-runner.js';

type Row = Record<string, unknown>;

/** Lock, compare, validate, write. */
@Injectable()
export class RecordWriter {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly table: RecordTable,
    private readonly rules: RuleRunner,
    private readonly resources: Resources,
    private readonly events: Events,
    private readonly trail: AuditTrail,
  ) {}

  async create(resource: Resource, input: unknown): Promise<RecordId> {
    const change = resource.validator.read(objectOf(input), this.unit.actor);
    await this.save(resource, change);
    return change.after[resource.key.property] as RecordId;
  }

  async update(resource: Resource, id: RecordId, input: unknown): Promise<void> {
    const values = objectOf(input);
    const stored = await this.table.lock(resource, id);
    if (resource.model.version && !Number.isInteger(values.version)) {
      throw Problem.invalid({
        field: 'version',
        code: values.version === undefined ? 'required' : 'not_integer',
      });
    }
    compareVersion(resource, stored, values.version as number);
    await this.change(resource, stored, values);
  }

  /** Applies input to a row that is already locked. */
  async change(resource: Resource, stored: Stored, input: Row): Promise<void> {
    const change = resource.validator.read(input, this.unit.actor, stored);
    if (change.errors.length === 0 && Object.keys(change.values).length === 0) {
      // No row is written, so no trigger logs this save.
      const record = String(stored.entity[resource.key.property]);
      if (resource.model.audited) this.trail.record({ kind: 'update', model: resource.model.name, record });
      return;
    }
    if (!stored.editable) throw new Problem(403, 'not_editable');
    const overwrites = change.errors.filter(({ code }) => code === 'masked_overwrite');
    if (overwrites.length > 0) throw new Problem(403, 'masked_overwrite', {}, { errors: overwrites });
    await this.save(resource, change);
  }

  async delete(resource: Resource, id: RecordId, version?: number): Promise<void> {
    const stored = await this.table.lock(resource, id);
    if (version !== undefined) compareVersion(resource, stored, version);
    if (!stored.deletable) throw new Problem(403, 'not_deletable');
    const { entity } = stored;
    for (const rules of this.rules.of(resource)) await rules.beforeDelete?.(entity);
    await this.table.delete(resource, entity);
    for (const rules of this.rules.of(resource)) await rules.deleted?.(entity);
    await this.events.publish({
      type: 'deleted',
      resource: resource.name,
      ids: [entity[resource.key.property] as RecordId],
    });
  }

  private async save(resource: Resource, change: Change): Promise<void> {
    await this.checkRelations(resource, change);
    await this.rules.check(resource, [change]);
    if (change.errors.length > 0) throw Problem.invalid(...change.errors);
    if (!(await this.table.write(resource, change))) throw new Problem(403, 'out_of_scope');
    await this.rules.announce(resource, [change]);
  }

  /** A record that the actor may not pick gets the same error as one that does not exist. */
  private async checkRelations(resource: Resource, change: Change): Promise<void> {
    for (const field of resource.fields.filter(isRelation)) {
      const id = change.values[field.column.property];
      if (id == null) continue;
      const target = this.resources.targetOf(field);
      const found = await this.unit.read(
        sql`SELECT FROM ${target.from()} WHERE ${target.id()} = ${id} AND ${target.pickable(this.unit.actor)}`,
      );
      if (found.length === 0) change.reject(field.name, 'missing_record');
    }
  }
}

function objectOf(input: unknown): Row {
  if (typeof input !== 'object' || input === null || Array.isArray(input))
    throw Problem.invalid({ field: '', code: 'not_object' });
  return input as Row;
}

function compareVersion({ model }: Resource, { entity }: Stored, seen: number): void {
  const current = model.version && Number(entity[model.version.property]);
  if (current !== undefined && current !== seen) throw Problem.versionConflict(current);
}
