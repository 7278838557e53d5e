import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import { AfterStep, AfterTransition, type Move, Workflows } from 'keelson/workflow';
import type { Cause } from '../api.js';
import { Corrections } from '../corrections/corrections.js';
import { HrPowers } from '../hr-powers.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveMail } from '../mail/leave-mail.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { changeNeedsHr, isLate } from './grace.js';
import { leaveFlow } from './leave-flow.js';
import type { LeaveRequest } from './leave-request.entity.js';
import type { LeaveState } from './states.js';

type LeaveMove = Move<typeof leaveFlow>;

const changeCauses: Partial<Record<LeaveState, Cause>> = {
  shorten_requested: 'shortening',
  cancel_requested: 'cancellation',
};

/** What follows when a request has moved: postings, the next move where nobody need decide, and mail. */
@Injectable()
export class LeaveEffects {
  constructor(
    private readonly workflows: Workflows,
    private readonly reader: FactsReader,
    private readonly corrections: Corrections,
    private readonly types: LeaveTypes,
    private readonly mail: LeaveMail,
    private readonly trail: AuditTrail,
    private readonly hr: HrPowers,
  ) {}

  @AfterTransition(leaveFlow, 'submit')
  async submitted({ record }: LeaveMove): Promise<void> {
    const { id, employeeId, sickness, startDate } = record;
    if (
      sickness &&
      ((await this.hr.over(employeeId)) || !isLate(await this.reader.of(employeeId), startDate))
    ) {
      await this.workflows.impose(leaveFlow, id, 'report');
      await this.corrections.apply([employeeId], 'sickness');
      return this.mail.tell('reported', record);
    }
    await this.corrections.apply([employeeId], 'request');
    if (await this.needsNoApproval(record))
      return void (await this.workflows.impose(leaveFlow, id, 'approve'));
    // Every submission leaves a second entry, so that a gap in the trail's ids does not mark sickness.
    this.trail.record({ kind: 'approval_request', model: 'LeaveRequest', record: id });
    await this.mail.ask(record);
  }

  @AfterStep(leaveFlow, 'approve')
  @AfterTransition(leaveFlow, 'correct')
  passedOn({ record }: LeaveMove): Promise<void> {
    return this.mail.ask(record);
  }

  @AfterTransition(leaveFlow, 'shorten', 'cancel')
  async changeRequested({ record }: LeaveMove): Promise<void> {
    const needsNobody =
      (await this.hr.over(record.employeeId)) ||
      (await this.needsNoApproval(record)) ||
      (record.sickness && !changeNeedsHr(await this.reader.of(record.employeeId), record));
    if (needsNobody) await this.workflows.impose(leaveFlow, record.id, 'approve');
    else await this.mail.ask(record);
  }

  /** Sickness in force is `reported`, whichever decision brought it there. */
  @AfterTransition(leaveFlow, 'approve', 'reject', 'withdraw')
  async keepReported({ record, to }: LeaveMove): Promise<void> {
    if (record.sickness && to === 'approved') await this.workflows.impose(leaveFlow, record.id, 'report');
  }

  @AfterTransition(leaveFlow, 'approve')
  async approved({ record, from, to }: LeaveMove): Promise<void> {
    const cause = record.sickness ? 'sickness' : (changeCauses[from] ?? 'approval');
    await this.corrections.apply([record.employeeId], cause);
    await this.mail.tell(
      to === 'cancelled' ? to : from === 'shorten_requested' ? 'shortened' : 'approved',
      record,
    );
  }

  /** A year that was granted early for this request is taken back with it. */
  @AfterTransition(leaveFlow, 'reject', 'withdraw')
  async released({ record, from }: LeaveMove): Promise<void> {
    if (from === 'submitted') await this.corrections.apply([record.employeeId], 'request');
  }

  @AfterTransition(leaveFlow, 'reject')
  rejected({ record, from }: LeaveMove): Promise<void> {
    return this.mail.tell(from === 'submitted' ? 'rejected' : 'change_rejected', record);
  }

  @AfterTransition(leaveFlow, 'withdraw')
  async withdrawn({ record, from }: LeaveMove): Promise<void> {
    if (from === 'submitted') await this.mail.tell('withdrawn', record);
  }

  private async needsNoApproval(request: LeaveRequest): Promise<boolean> {
    return !request.sickness && (await this.types.of(request)).approval === 'none';
  }
}
