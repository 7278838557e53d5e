import { Injectable } from '@nestjs/common';
import { Change, Masked, Money, Problem, type Proposal, type RecordId, type Resource } from 'keelson/core';
import { RecordWriter } from '../writing/record-writer.js';
import { StoredRecords } from '../writing/stored-records.js';
import { proposalOf } from './approval-holds.js';

/** Checks a change that someone only proposes, and saves one that has been approved. */
@Injectable()
export class Proposals {
  constructor(
    private readonly stored: StoredRecords,
    private readonly writer: RecordWriter,
  ) {}

  async draft(resource: Resource, id: RecordId, input: object): Promise<Proposal> {
    const stored = await this.stored.load(resource, id);
    const unknown = resource.fields.filter(({ name, column }) => column.mask && !stored.revealable.has(name));
    const entity = {
      ...stored.entity,
      ...Object.fromEntries(unknown.map(({ column }) => [column.property, null])),
    };
    const { values, errors, effectiveOn } = this.writer.validate(resource, asInput(input), {
      ...stored,
      entity,
    });
    if (errors.length > 0) throw Problem.invalid(...errors);

    const change = Object.assign(new Change(stored.entity, values), {
      effectiveOn,
      approval: 'proposed',
    } as const);
    const fields = resource.fields.filter(({ column }) => change.touches(column.property));
    const proposal = proposalOf(resource, change, fields);
    await this.writer.checkLocked(resource, [change]);
    if (change.errors.length > 0) throw Problem.invalid(...change.errors);
    return proposal;
  }

  async apply(resource: Resource, id: RecordId, input: object): Promise<void> {
    const beforeSave = (change: Change): Promise<void> => {
      change.approval = 'approved';
      return Promise.resolve();
    };
    await this.writer.update(resource, id, asInput(input), { anyVersion: true, beforeSave });
  }
}

/** Gives values as an entity holds them the shape that the API takes. */
function asInput(values: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(values).map(([name, given]: [string, unknown]) => {
      const value: unknown = given instanceof Masked ? given.unmask() : given;
      return [name, value instanceof Money || value instanceof Date ? value.toJSON() : value];
    }),
  );
}
