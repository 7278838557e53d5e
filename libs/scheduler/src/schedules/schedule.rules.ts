import { type Change, Clock, type RecordRules, RulesFor, Translator, UnitOfWork } from 'keelson/core';
import { nextCronTime } from 'keelson/jobs';
import { AutomationGuard } from '../automations/automation-guard.js';
import { Usage } from '../limits/usage.js';
import { readCron } from './cron-preview.js';
import { Schedule } from './schedule.entity.js';

@RulesFor(Schedule)
export class ScheduleRules implements RecordRules<Schedule> {
  constructor(
    private readonly guard: AutomationGuard,
    private readonly usage: Usage,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async check(changes: readonly Change<Schedule>[]): Promise<void> {
    for (const change of changes) {
      await this.guard.check(change);
      // Renaming a schedule must not skip a time that is just becoming due.
      if (change.touches('cron', 'timeZone', 'enabled')) this.plan(change);
    }
    const added = changes.filter((change) => !change.before).length;
    if (added > 0) await this.usage.requireRoomForSchedules(added);
  }

  private plan({ after, values }: Change<Schedule>): void {
    const { timeZone = 'UTC', enabled = true } = after;
    const { cron } = readCron({ cron: after.cron, timeZone }, this.translator, this.unit.call.locale);
    values.cron = cron;
    values.nextRunAt = enabled ? nextCronTime(cron, this.clock.now(), timeZone) : null;
  }
}
