import { Injectable } from '@nestjs/common';
import { Problem, type RecordId, type Sql, UnitOfWork } from 'keelson/core';
import { StoredRecords } from '../../../resources/src/internal.js';
import type { Flow, Row } from './flow.js';

/** Loads the records that a workflow moves. */
@Injectable()
export class FlowRecords {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly stored: StoredRecords,
  ) {}

  /** Returns those that meet the condition, whoever the caller is. */
  find({ resource }: Flow, ids: readonly RecordId[], where?: Sql): Promise<Row[]> {
    return this.stored.unscoped(resource, ids, { where });
  }

  /** A record outside the caller's scope is the same 404 as a missing one. */
  async inScope(flow: Flow, id: RecordId): Promise<Row> {
    const [record] = await this.find(flow, [id], flow.resource.scopeWithDelegated(this.unit.actor));
    if (!record) throw Problem.notFound();
    return record;
  }

  /**
   * Returns the ids, as text, of the records in which no field is hidden from the caller. Only for those do they get
   * comments and history, which can give away what a hidden field holds.
   */
  async fullyVisible(flow: Flow, ids: readonly RecordId[]): Promise<string[]> {
    const visible = flow.resource.fullyVisible(this.unit.actor);
    if (visible === true) return ids.map(String);
    return (await this.find(flow, ids, visible)).map((record) => String(flow.idOf(record)));
  }
}
