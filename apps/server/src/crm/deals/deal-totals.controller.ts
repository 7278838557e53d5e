import { Controller, Get } from '@nestjs/common';
import { Describe, ListInput, type ListQuery, Permission, Resources, sql, UnitOfWork } from 'keelson/core';
import { QueryGuard } from 'keelson/resources';
import { z } from 'zod';
import { Deal } from './deal.entity.js';

const totals = z.object({
  items: z.array(z.object({ stage: z.string(), count: z.int(), amount: z.string(), currency: z.string() })),
});
type Totals = z.output<typeof totals>;

@Controller('api/deal-totals')
export class DealTotalsController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly queries: QueryGuard,
  ) {}

  @Get()
  @Permission('deal.read')
  @Describe(
    'The net amount of deals by stage and currency. It takes the filters of the list of deals',
    totals,
  )
  async totals(@ListInput() query: ListQuery): Promise<Totals> {
    const deals = this.resources.of(Deal);
    const { stage, netAmount } = deals.columns();
    const { from, where } = await this.queries.guard(deals, query);
    const items = await this.unit.read<Totals['items'][number]>(sql`
      SELECT ${stage} AS stage, ${netAmount}->>'currency' AS currency, count(*)::int,
        sum((${netAmount}->>'amount')::numeric)::text AS amount
      FROM ${from} WHERE ${where} GROUP BY 1, 2 ORDER BY 1, 2`);
    return { items };
  }
}
