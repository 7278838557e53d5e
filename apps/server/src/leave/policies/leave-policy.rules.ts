import { type Change, isCalendarDate, type RecordRules, RulesFor, type Sql, sql } from 'keelson/core';
import { Corrections } from '../corrections/corrections.js';
import { LeavePolicy } from './leave-policy.entity.js';
import { parseServiceSteps } from './terms.js';

/** For `Corrections.lockWhere`. */
export function followsPolicy(ids: readonly string[]): Sql {
  return sql`coalesce(person.policy_id, office.policy_id) = ANY(${ids})`;
}

@RulesFor(LeavePolicy)
export class LeavePolicyRules implements RecordRules<LeavePolicy> {
  constructor(private readonly corrections: Corrections) {}

  check(changes: readonly Change<LeavePolicy>[]): void {
    for (const change of changes) {
      const { serviceSteps, carryOverUntil } = change.after;
      if (serviceSteps && !parseServiceSteps(serviceSteps))
        change.reject('serviceSteps', 'not_service_steps');
      // Not a leap year: the day must exist in every year.
      if (carryOverUntil && !isCalendarDate(`2027-${carryOverUntil}`))
        change.reject('carryOverUntil', 'not_month_day');
    }
  }

  /** Years that have begun keep the terms that they were granted on. Only years granted early are renewed. */
  async saved(changes: readonly Change<LeavePolicy>[]): Promise<void> {
    const edited = changes.filter(({ before }) => before).map(({ after }) => after.id);
    if (edited.length === 0) return;
    const people = await this.corrections.lockWhere(followsPolicy(edited));
    await this.corrections.apply(people, 'policy', { renew: 'next_year_on' });
  }
}
