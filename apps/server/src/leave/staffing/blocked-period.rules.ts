import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { BlockedPeriod } from './blocked-period.entity.js';

@RulesFor(BlockedPeriod)
export class BlockedPeriodRules implements RecordRules<BlockedPeriod> {
  check(changes: readonly Change<BlockedPeriod>[]): void {
    for (const change of changes)
      if (change.after.endDate < change.after.startDate) change.reject('endDate', 'ends_before_start');
  }
}
