import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { LeaveType } from './leave-type.entity.js';

/** What colleagues see in place of any type. */
export const AWAY = 'away';

@RulesFor(LeaveType)
export class LeaveTypeRules implements RecordRules<LeaveType> {
  check(changes: readonly Change<LeaveType>[]): void {
    for (const change of changes) {
      const { code, sickness, usesBalance } = change.after;
      if (code === AWAY) change.reject('code', 'taken');
      if (sickness && usesBalance) change.reject('usesBalance', 'sickness_uses_balance');
      if (sickness) Object.assign(change.values, { approval: 'none', hrAboveDays: null });
    }
  }
}
