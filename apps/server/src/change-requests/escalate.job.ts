import { Clock, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobHandler } from 'keelson/jobs';
import { hrCanDecide } from './deciders.js';

/** Passes a waiting request to the admins once the last person in HR who could decide it has gone. */
@Job('change-requests.escalate', { schedule: { cron: '*/15 * * * *' } })
export class EscalateChangeRequests implements JobHandler {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async run(): Promise<void> {
    const request = {
      employeeId: sql`request.employee_id`,
      values: sql`request.values`,
      effectiveOn: sql`request.effective_on`,
      requestedById: sql`request.requested_by_id`,
    };
    await this.unit.query(sql`
      UPDATE change_request request SET needs_admin = true
      WHERE state = 'submitted' AND NOT needs_admin AND NOT ${hrCanDecide(request, this.clock.now())}`);
  }
}
