import { Injectable } from '@nestjs/common';
import { type Change, Problem, readKey, type RecordId, type Resource, sql, UnitOfWork } from 'keelson/core';
import { RecordWriter, type SaveResult } from './record-writer.js';

/** Updates a record for someone who lacks the permission, in the fields that are `changeable` for them. */
@Injectable()
export class LimitedUpdates {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly writer: RecordWriter,
  ) {}

  async update(resource: Resource, id: RecordId, input: unknown): Promise<SaveResult> {
    const { actor } = this.unit;
    const [row] = await this.unit.query<{ names: string[] | null }>(sql`
      SELECT ${resource.changeable(actor)} AS names FROM ${resource.from()}
      WHERE ${resource.id()} = ${readKey(id, resource.key)} AND ${resource.scope(actor)}`);
    if (!row?.names) throw Problem.forbidden();
    const allowed = row.names.map((name) => resource.field(name)?.column.property);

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
    return this.writer.update(resource, id, input, { beforeSave });
  }
}
