import { Controller, Get, Param } from '@nestjs/common';
import { Describe, Permission, Records, Resources } from 'keelson/core';
import { type WarningsJson, warningsSchema } from '../api.js';
import { LeaveRequest } from '../requests/leave-request.entity.js';
import { StaffingWarnings } from './staffing-warnings.js';

@Controller('api/leave-requests')
export class WarningsController {
  constructor(
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly warnings: StaffingWarnings,
  ) {}

  @Get(':id/warnings')
  @Permission('leave_request.read')
  @Describe('The blocked periods and team minimums that a submitted request goes against', warningsSchema)
  async list(@Param('id') id: string): Promise<WarningsJson> {
    const { entity } = await this.records.load(this.resources.of(LeaveRequest), id);
    return { items: (await this.warnings.ofRequests([entity])).flat() };
  }
}
