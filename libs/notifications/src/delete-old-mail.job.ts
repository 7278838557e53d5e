import { Inject } from '@nestjs/common';
import { Clock, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobHandler } from 'keelson/jobs';
import { NOTIFICATIONS_OPTIONS, type NotificationsSettings } from './notifications.options.js';

@Job('mail.delete-old', { schedule: { cron: '40 3 * * *' } })
export class DeleteOldMail implements JobHandler {
  constructor(
    @Inject(NOTIFICATIONS_OPTIONS) private readonly options: NotificationsSettings,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async run(): Promise<void> {
    const before = new Date(this.clock.now().getTime() - this.options.keepDays * 86_400_000);
    await this.unit.query(sql`DELETE FROM keelson_mail WHERE created_at < ${before}`);
  }
}
