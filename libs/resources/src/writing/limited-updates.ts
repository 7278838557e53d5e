import { Injectable } from '@nestjs/common';
import { type Change, Problem, readKey, type RecordId, type Resource, sql, UnitOfWork } from 'keelson/core';
import { RecordWriter, type SaveResult } from './record-writer.js';

/** Updates a record. Someone who may not update it otherwise is limited to the fields that are `changeable` for them. */
@Injectable()
export class LimitedUpdates {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
  ) {}

  async update(resource: Resource, id: RecordId, input: unknown): Promise<SaveResult> {
    const names = await this.changeableIn(resource, id);
    if (!names && !resource.allows(this.unit.actor, 'update')) throw Problem.forbidden();
    if (!names) return this.writer.update(resource, id, input);
    const allowed = names.map((name) => resource.field(name)?.column.property);

    const beforeSave = ({ values }: Change): Promise<void> => {
      const errors = Object.keys(values)
        .filter((property) => !allowed.includes(property))
        .map(
          (property) => resource.fields.find(({ column }) => column.property === property)?.name ?? property,
        )
        .map((field) => ({ field, code: 'not_changeable' }));
      return errors.length > 0
        ? Promise.reject(new Problem(403, 'forbidden', {}, { errors }))
        : Promise.resolve();
    };
    return this.writer.update(resource, id, input, { beforeSave, ignoresEditable: true });
  }

  private async changeableIn(resource: Resource, id: RecordId): Promise<string[] | undefined> {
    const { actor } = this.unit;
    const names = resource.changeable(actor);
    if (!names) return undefined;
    const [row] = await this.unit.query<{ names: string[] | null }>(sql`
      SELECT ${names} AS names FROM ${resource.from()}
      WHERE ${resource.id()} = ${readKey(id, resource.key)} AND ${resource.scope(actor)}`);
    return row?.names ?? undefined;
  }
}
