import { Controller, HttpCode, Post } from '@nestjs/common';
import {
  Describe,
  hydrate,
  JsonBody,
  Permission,
  type RecordJson,
  Records,
  ResourceGate,
  Resources,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { z } from 'zod';
import { employeeIdOf } from '../access.js';
import { HrPowers } from '../hr-powers.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { leaveFlow } from './leave-flow.js';
import { LeaveRequest } from './leave-request.entity.js';

const submission = z.looseObject({
  id: z.uuid().optional().describe('A draft to save these values to, with its `version`.'),
});

@Controller('api/leave-requests')
export class SubmitController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly records: Records,
    private readonly reader: FactsReader,
    private readonly workflows: Workflows,
    private readonly hr: HrPowers,
  ) {}

  @Post('transitions/submit')
  @HttpCode(200)
  @Permission('leave_request.request')
  @Describe('Save a leave request and submit it. A refusal saves nothing')
  async submit(
    @JsonBody(submission) { id: draftId, ...values }: z.output<typeof submission>,
  ): Promise<RecordJson> {
    const resource = this.resources.of(LeaveRequest);
    this.gate.enter(resource, draftId ? 'update' : 'create');
    const repeated = await this.alreadySubmitted(values);
    if (repeated) return this.records.get(resource, repeated);
    const { id } = await (draftId
      ? this.records.update(resource, draftId, values)
      : this.records.create(resource, values));
    await this.workflows.take(leaveFlow, id, 'submit');
    return this.records.get(resource, id);
  }

  /** The id of a request with these very values. A double tap or a retry must not be told that it overlaps itself. */
  private async alreadySubmitted(values: Record<string, unknown>): Promise<string | undefined> {
    const { actor } = this.unit;
    const { after: sent, errors } = this.records.validate(this.resources.of(LeaveRequest), values);
    if (errors.length > 0) return undefined;
    if (sent.employeeId !== employeeIdOf(actor) && !(await this.hr.over(sent.employeeId))) return undefined;
    await this.reader.lock([sent.employeeId]);
    const rows = await this.unit.query(sql`
      SELECT id, note FROM leave_request
      WHERE employee_id = ${sent.employeeId} AND state IN ('submitted', 'approved', 'reported')
        AND type_code = ${sent.typeCode} AND start_date = ${sent.startDate} AND end_date IS NOT DISTINCT FROM ${sent.endDate}
        AND starts_at_noon = ${sent.startsAtNoon ?? false} AND ends_at_noon = ${sent.endsAtNoon ?? false}
        AND certificate_received >= ${sent.certificateReceived ?? false}`);
    // The note is encrypted, so the database cannot compare it.
    const { model } = this.resources.of(LeaveRequest);
    return rows.map((row) => hydrate(model, row)).find(({ note }) => note === (sent.note ?? null))?.id;
  }
}
