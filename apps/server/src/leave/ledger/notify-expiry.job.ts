import { Batches, UnitOfWork } from 'keelson/core';
import { Job, type JobContext, type JobHandler } from 'keelson/jobs';
import { LeaveMail } from '../mail/leave-mail.js';
import type { LeaveFacts } from './facts.js';
import { FactsReader } from './facts-reader.js';
import { noticesDue } from './expiry.js';

/** Tells people which days they are about to lose. It tries again each day until the mail server accepts. */
@Job('leave.notify-expiry', { schedule: { cron: '15 5 * * *' } })
export class NotifyExpiry implements JobHandler {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly mail: LeaveMail,
    private readonly batches: Batches,
  ) {}

  async run(_: void, context: JobContext): Promise<void> {
    const people = await this.unit.query<{ id: string }>('SELECT id FROM employee ORDER BY id');
    for await (const batch of this.batches.of(people.map(({ id }) => id))) {
      await this.reader.lock(batch);
      for (const facts of (await this.reader.all(batch)).values()) await this.notify(facts);
      await context.checkpoint();
    }
  }

  private async notify(facts: LeaveFacts): Promise<void> {
    for (const notice of noticesDue(facts))
      await this.mail.warnOfExpiry({ ...notice, employeeId: facts.employeeId });
  }
}
