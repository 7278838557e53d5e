import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { LeaveMail } from '../mail/leave-mail.js';
import { leaveFlow } from '../requests/leave-flow.js';
import { open } from '../requests/states.js';
import { Impacts } from './impacts.js';

@Injectable()
export class Leavers {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly workflows: Workflows,
    private readonly impacts: Impacts,
    private readonly mail: LeaveMail,
  ) {}

  /** Cancels the leave after these people's end dates, and cuts short what spans them. The caller settles. */
  async endLeave(employeeIds: readonly string[]): Promise<void> {
    if (employeeIds.length === 0) return;
    const theirs = sql`person.id = request.employee_id AND person.id = ANY(${employeeIds}) AND state = ANY(${open})`;
    const later = await this.unit.query<{ id: string; state: string }>(sql`
      SELECT request.id, state FROM leave_request request, employee person
      WHERE ${theirs} AND start_date > person.end_date ORDER BY request.id`);
    for (const { id, state } of later) {
      const request = await this.workflows.impose(leaveFlow, id, 'lapse');
      if (state === 'draft') continue;
      this.impacts.noteRequests([{ ...request, daysAfter: 0 }]);
      await this.mail.tell('cancelled', request);
    }
    await this.unit.query(sql`
      UPDATE leave_request request SET end_date = person.end_date, ends_at_noon = false,
        new_start_date = CASE WHEN new_start_date > person.end_date THEN person.end_date ELSE new_start_date END,
        new_end_date = CASE WHEN new_end_date > person.end_date THEN person.end_date ELSE new_end_date END
      FROM employee person WHERE ${theirs} AND request.end_date > person.end_date`);
  }
}
