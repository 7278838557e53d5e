import { type RecordId, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { changeFlow } from '../change-flow.js';
import { ChangeRequest } from '../change-request.entity.js';

/** Undoing an import withdraws the requests that it made, so that nobody approves a part of it afterwards. */
@RulesFor(ChangeRequest)
export class UndoneHolds implements RecordRules<ChangeRequest> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly workflows: Workflows,
  ) {}

  async withdraw(id: RecordId): Promise<'withdrawn' | 'applied' | 'gone'> {
    const [request] = await this.unit.query<Pick<ChangeRequest, 'state'>>(
      sql`SELECT state FROM change_request WHERE id = ${id} FOR NO KEY UPDATE`,
    );
    if (request?.state !== 'submitted') return request?.state === 'approved' ? 'applied' : 'gone';
    await this.workflows.impose(changeFlow, id, 'withdraw');
    return 'withdrawn';
  }
}
