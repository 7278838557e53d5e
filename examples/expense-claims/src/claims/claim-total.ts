import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Claim } from './claim.entity.js';

@RulesFor(Claim)
export class ClaimTotal implements RecordRules<Claim> {
  check(changes: readonly Change<Claim>[]): void {
    for (const change of changes.filter((each) => each.touches('lines'))) {
      const amounts = change.after.lines.map((line) => line.amount);
      const odd = amounts.findIndex(({ currency }) => currency !== amounts[0]?.currency);
      if (odd >= 0) change.reject(`lines.${odd}.amount`, 'other_currency');
      else if (amounts.length > 0) change.values.amount = amounts.reduce((sum, each) => sum.plus(each));
    }
  }
}
