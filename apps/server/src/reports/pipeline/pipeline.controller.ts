import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Describe, type ListJson, Permission, QueryInput } from 'keelson/core';
import { z } from 'zod';
import { calendarDate } from '../../leave/days/date-input.js';
import { type ReportJson, reportSchema, type SourceJson, sourcesSchema } from '../api.js';
import { paging } from '../paging.js';
import { fileFormat, ReportExport } from '../report-export.js';
import { PipelineReport, stagesOf } from './pipeline-report.js';

const question = z.strictObject({
  by: z.enum(['stage', 'month']).default('stage'),
  from: calendarDate.optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/)
    .optional(),
});
const cell = question.extend({
  figure: z.enum(Object.keys(stagesOf)).default('open'),
  group: z.string().max(200).optional(),
  ...paging,
});
const file = question.extend(fileFormat);

@Controller('api/reports/pipeline')
@Permission('deal.read')
export class PipelineController {
  constructor(
    private readonly pipeline: PipelineReport,
    private readonly files: ReportExport,
  ) {}

  @Get()
  @Describe('The deals of one currency, by stage or by month', reportSchema)
  report(@QueryInput(question) query: z.output<typeof question>): Promise<ReportJson> {
    return this.pipeline.report(query);
  }

  @Get('records')
  @Describe('The deals behind a figure of the pipeline', sourcesSchema)
  records(@QueryInput(cell) query: z.output<typeof cell>): Promise<ListJson<SourceJson>> {
    return this.pipeline.sources(query);
  }

  @Get('export')
  @Describe('The table of the pipeline as a file', 'file')
  async export(@QueryInput(file) query: z.output<typeof file>, @Res() response: Response): Promise<void> {
    const report = await this.pipeline.report(query);
    await this.files.send(response, report, { name: 'pipeline', format: query.format, model: 'Deal' });
  }
}
