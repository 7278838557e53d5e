import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Describe, type ListJson, Permission, QueryInput } from 'keelson/core';
import { z } from 'zod';
import { calendarDate } from '../../leave/days/date-input.js';
import { type ReportJson, reportSchema, type SourceJson, sourcesSchema } from '../api.js';
import { paging } from '../paging.js';
import { READ_REPORTS } from '../permissions.js';
import { fileFormat, ReportExport } from '../report-export.js';
import { staffReports } from './definitions.js';
import { StaffReports } from './staff-reports.js';

const question = z.strictObject({
  on: calendarDate.optional(),
  from: calendarDate.optional(),
  by: z.enum(['month', 'office', 'department']).optional(),
  office: z.uuid().optional(),
  department: z.string().max(100).optional(),
});
const cell = question.extend({
  figure: z.string().max(100).optional(),
  group: z.string().max(200).optional(),
  ...paging,
});
const file = question.extend(fileFormat);

@Controller('api/reports')
@Permission(READ_REPORTS)
export class StaffReportsController {
  constructor(
    private readonly reports: StaffReports,
    private readonly files: ReportExport,
  ) {}

  @Get(':report')
  @Describe(`A report on staff: ${[...staffReports.keys()].join(', ')}`, reportSchema)
  report(
    @Param('report') name: string,
    @QueryInput(question) query: z.output<typeof question>,
  ): Promise<ReportJson> {
    return this.reports.report(name, query);
  }

  @Get(':report/records')
  @Describe('The records behind a figure of a report on staff', sourcesSchema)
  records(
    @Param('report') name: string,
    @QueryInput(cell) query: z.output<typeof cell>,
  ): Promise<ListJson<SourceJson>> {
    return this.reports.sources(name, query);
  }

  @Get(':report/export')
  @Describe('The table of a report on staff as a file', 'file')
  async export(
    @Param('report') name: string,
    @QueryInput(file) query: z.output<typeof file>,
    @Res() response: Response,
  ): Promise<void> {
    const report = await this.reports.report(name, query);
    const office = report.choices.offices?.find(({ id }) => id === query.office?.toLowerCase());
    await this.files.send(response, report, {
      name,
      format: query.format,
      model: staffReports.get(name)?.needs === 'absences' ? 'LeaveRequest' : 'Employee',
      narrowedTo: [office?.label, query.department],
    });
  }
}
