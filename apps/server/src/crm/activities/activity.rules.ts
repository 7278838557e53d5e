import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Activity } from './activity.entity.js';

@RulesFor(Activity)
export class ActivityRules implements RecordRules<Activity> {
  constructor(private readonly unit: UnitOfWork) {}

  async check(changes: readonly Change<Activity>[]): Promise<void> {
    for (const change of changes) {
      const { kind, dueDate, companyId, contactId, dealId } = change.after;
      if (kind === 'task' && !dueDate) change.reject('dueDate', 'task_without_date');
      // So that a company's timeline also has what was noted on its deals and contacts.
      if (!companyId && change.touches('dealId', 'contactId')) {
        const [found] = await this.unit.read<{ id: string | null }>(sql`
          SELECT coalesce(
            (SELECT company_id FROM deal WHERE id = ${dealId}),
            (SELECT company_id FROM contact WHERE id = ${contactId})) AS id`);
        change.values.companyId = found?.id;
      }
    }
  }
}
