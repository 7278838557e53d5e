import { Controller, Get, Param } from '@nestjs/common';
import { Describe, type ListJson, Permission, Problem, QueryInput } from 'keelson/core';
import { z } from 'zod';
import {
  chartLevelSchema,
  type ChartNodeJson,
  type ColleagueJson,
  directorySchema,
  type ReportingLineJson,
  reportingLineSchema,
} from './api.js';
import { Colleagues } from './colleagues.js';

/** Every employee holds it, for their own record. */
export const READ_DIRECTORY = 'employee.read';

const paging = {
  limit: z.coerce.number().int().min(1).max(500).default(50),
  cursor: z.string().max(2000).optional(),
  total: z.stringbool().default(false),
};
const search = z.strictObject({ q: z.string().max(200).default(''), ...paging });
const level = z.strictObject({ manager: z.guid().optional(), ...paging });

@Controller('api')
@Permission(READ_DIRECTORY)
export class DirectoryController {
  constructor(private readonly colleagues: Colleagues) {}

  @Get('directory')
  @Describe('The people employed today, by name', directorySchema)
  search(@QueryInput(search) { q, ...page }: z.output<typeof search>): Promise<ListJson<ColleagueJson>> {
    return this.colleagues.search(q, page);
  }

  @Get('org-chart')
  @Describe('The people who report to a manager, or else the top of the org chart', chartLevelSchema)
  level(@QueryInput(level) { manager, ...page }: z.output<typeof level>): Promise<ListJson<ChartNodeJson>> {
    return this.colleagues.level(manager, page);
  }

  @Get('org-chart/:id')
  @Describe('A person and the managers above them', reportingLineSchema)
  async line(@Param('id') id: string): Promise<ReportingLineJson> {
    if (!z.guid().safeParse(id).success) throw Problem.notFound();
    return { items: await this.colleagues.lineTo(id) };
  }
}
