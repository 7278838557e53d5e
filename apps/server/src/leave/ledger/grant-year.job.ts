import { Batches, Clock, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobContext, type JobHandler } from 'keelson/jobs';
import { employedDuring } from '../../people/terms/periods.js';
import { Ledger } from './ledger.js';
import { dateIn } from '../../people/zones/date-in.js';

/**
 * Grants the leave year that starts in this calendar year to whoever lacks it, dated its first day. It is hourly
 * because the year begins at a different hour in each office.
 */
@Job('leave.grant-year', { schedule: { cron: '5 * * * *' } })
export class GrantYear implements JobHandler {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly ledger: Ledger,
    private readonly batches: Batches,
  ) {}

  async run(_: void, context: JobContext): Promise<void> {
    // A grant that was taken back does not count. Someone who left last year may still be due that year.
    const due = await this.unit.query<{ id: string }>(sql`
      WITH place AS MATERIALIZED (
        SELECT id, extract(year FROM ${dateIn(sql`time_zone`, this.clock.now())}) AS year FROM office
      ), granted AS (
        SELECT employee_id, year FROM leave_entry WHERE coalesce(reverses, kind) IN ('grant', 'opening')
        GROUP BY employee_id, year HAVING abs(sum(days)) > 0.001
      )
      SELECT person.id FROM employee person JOIN place ON place.id = person.office_id
      LEFT JOIN granted ON granted.employee_id = person.id AND granted.year <= place.year
      WHERE ${employedDuring(sql`make_date(place.year::integer - 1, 1, 1)`, sql`make_date(place.year::integer, 12, 31)`)}
      GROUP BY person.id, place.year
      HAVING coalesce(max(granted.year), place.year - 1) < least(place.year, extract(year FROM person.end_date))
      ORDER BY person.id`);
    for await (const batch of this.batches.of(due.map(({ id }) => id))) {
      await this.ledger.settle(batch, 'new_year');
      await context.checkpoint();
    }
  }
}
