import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Deal } from './deal.entity.js';
import { discounted } from './discount.js';

@RulesFor(Deal)
export class DealRules implements RecordRules<Deal> {
  check(changes: readonly Change<Deal>[]): void {
    for (const change of changes.filter((each) => each.touches('amount', 'discount'))) {
      const { amount, discount = 0 } = change.after;
      if (amount.minorUnits < 0n) change.reject('amount', 'too_small', { min: 0 });
      else change.values.netAmount = discounted(amount, discount);
    }
  }
}
