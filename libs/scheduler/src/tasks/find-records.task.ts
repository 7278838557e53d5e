import { type RecordId, sql, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import { schedulerPermissions } from '../permissions.js';
import { HandledRecords, MOST_HANDED } from '../runs/handled-records.js';
import { filterSchema, RecordFilter } from './record-filter.js';
import type { TaskContext, TaskHandler, TaskResult } from './task-handler.js';
import { Task } from './task.decorator.js';

const params = filterSchema.extend({ onlyNew: z.boolean().default(false) });
type Params = z.output<typeof params>;

/** Hands the records that match a filter to the later steps. It sees what its user would see in the list. */
@Task('records.find', { permission: schedulerPermissions.read, params })
export class FindRecords implements TaskHandler<Params> {
  constructor(
    private readonly filter: RecordFilter,
    private readonly handled: HandledRecords,
    private readonly unit: UnitOfWork,
  ) {}

  async check(given: Params): Promise<void> {
    await this.filter.select(this.filter.resourceOf(given), given);
  }

  async run(given: Params, { script, step }: TaskContext): Promise<TaskResult> {
    const resource = this.filter.resourceOf(given);
    const matching = await this.filter.select(resource, given);
    const finder = {
      scriptId: script.id,
      userId: this.unit.actor.id,
      step: step - 1,
      resource: resource.name,
    };
    await this.handled.keepOnly(finder, matching);
    const isWanted = given.onlyNew ? sql`NOT ${this.handled.includes(finder, sql`found.id`)}` : sql`true`;
    const rows = await this.unit.query<{ id: RecordId }>(
      sql`SELECT id FROM (${matching}) AS found WHERE ${isWanted} ORDER BY place LIMIT ${MOST_HANDED + 1}`,
    );
    return { records: { resource: resource.name, ids: rows.map(({ id }) => id), fields: given.fields } };
  }
}
