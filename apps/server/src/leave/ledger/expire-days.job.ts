import { Batches, Clock, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobContext, type JobHandler } from 'keelson/jobs';
import { Ledger } from './ledger.js';
import { dateIn } from '../../people/zones/date-in.js';

/** Posts the expiries whose notice has run out, at each office's own midnight. */
@Job('leave.expire-days', { schedule: { cron: '10 * * * *' } })
export class ExpireDays implements JobHandler {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly ledger: Ledger,
    private readonly batches: Batches,
  ) {}

  async run(_: void, context: JobContext): Promise<void> {
    const ranOut = sql`person.id = notice.employee_id AND office.id = person.office_id AND NOT enforced
      AND last_day < ${dateIn(sql`time_zone`, this.clock.now())}`;
    const due = await this.unit.query<{ id: string }>(sql`
      SELECT DISTINCT person.id FROM expiry_notice notice, employee person, office WHERE ${ranOut} ORDER BY 1`);
    for await (const batch of this.batches.of(due.map(({ id }) => id))) {
      await this.ledger.settle(batch, 'deadline');
      await this.unit.query(sql`
        UPDATE expiry_notice notice SET enforced = true
        FROM employee person, office WHERE ${ranOut} AND person.id = ANY(${batch})`);
      await context.checkpoint();
    }
  }
}
