import { Controller, Post } from '@nestjs/common';
import { Describe, JsonBody, Permission, type RecordJson } from 'keelson/core';
import { z } from 'zod';
import { calendarDate } from '../leave/days/date-input.js';
import { REQUEST_CHANGE } from './permissions.js';
import { Proposals } from './proposals.js';

const proposal = z.strictObject({
  employee: z.uuid().optional().describe('The caller’s own record by default.'),
  values: z.record(z.string(), z.unknown()).describe('The employee’s fields, as an update takes them.'),
  effectiveOn: calendarDate
    .optional()
    .describe('The first day of new terms. The day of approval by default.'),
});

@Controller('api/change-requests')
export class ProposalsController {
  constructor(private readonly proposals: Proposals) {}

  @Post()
  @Permission(REQUEST_CHANGE)
  @Describe('Draft a change to an employee, to submit for approval', z.looseObject({ id: z.string() }))
  create(@JsonBody(proposal) input: z.output<typeof proposal>): Promise<RecordJson> {
    return this.proposals.draft(input);
  }
}
