import { Controller, Get, Param } from '@nestjs/common';
import { Describe, type ListJson, Permission, Problem, QueryInput } from 'keelson/core';
import { z } from 'zod';
import { MANAGE_LEAVE } from '../leave/permissions.js';
import { type Paging, paging } from '../reports/paging.js';
import { type AwayJson, awaySchema, topic, type WatchedJson, watchListSchema } from './api.js';
import { AwayThisWeek } from './away-this-week.js';
import { WatchLists } from './watch-lists.js';

@Controller('api/home')
export class HomeController {
  constructor(
    private readonly away: AwayThisWeek,
    private readonly lists: WatchLists,
  ) {}

  @Get('away')
  @Permission('leave_request.read')
  @Describe('Who is away this week, without the reason', awaySchema)
  awayThisWeek(): Promise<AwayJson> {
    return this.away.list();
  }

  @Get(':topic')
  @Permission(MANAGE_LEAVE)
  @Describe(`What HR has to see coming: ${topic.options.join(', ')}`, watchListSchema)
  watchList(
    @Param('topic') name: string,
    @QueryInput(z.strictObject(paging)) query: Paging,
  ): Promise<ListJson<WatchedJson>> {
    const { data } = topic.safeParse(name);
    if (!data) throw Problem.notFound();
    return this.lists.page(data, query);
  }
}
