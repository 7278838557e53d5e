import { type Change, Clock, Money, type RecordRules, RulesFor } from 'keelson/core';
import { BeforeTransition, type Move } from 'keelson/workflow';
import { Deal } from './deal.entity.js';
import { dealFlow } from './deal.workflow.js';
import { discounted } from './discount.js';
import { lineTotal } from './line-total.js';

@RulesFor(Deal)
export class DealRules implements RecordRules<Deal> {
  constructor(private readonly clock: Clock) {}

  @BeforeTransition(dealFlow, 'win', 'lose')
  close({ changes, actor }: Move<typeof dealFlow>): void {
    changes.closeDate = this.clock.today(actor.timeZone);
  }

  @BeforeTransition(dealFlow, 'lose')
  keepExpectedDate({ changes, record }: Move<typeof dealFlow>): void {
    changes.expectedCloseDate = record.closeDate;
  }

  @BeforeTransition(dealFlow, 'reopen')
  restoreExpectedDate({ changes, record }: Move<typeof dealFlow>): void {
    changes.closeDate = record.expectedCloseDate;
    changes.expectedCloseDate = null;
  }

  check(changes: readonly Change<Deal>[]): void {
    for (const change of changes) {
      if (change.touches('lines')) addUpLines(change);
      if (change.errors.length > 0 || !change.touches('amount', 'discount')) continue;
      const { amount, discount = 0 } = change.after;
      if (amount.minorUnits < 0n) change.reject('amount', 'too_small', { min: 0 });
      else change.values.netAmount = discounted(amount, discount);
    }
  }
}

/** A deal whose last line is removed keeps its amount. */
function addUpLines(change: Change<Deal>): void {
  const totals = change.after.lines.map(lineTotal);
  const currency = totals[0]?.currency;
  if (!currency) return;
  const odd = totals.findIndex((total) => total.currency !== currency);
  if (odd >= 0) return change.reject(`lines.${odd}.unitPrice`, 'other_currency', { currency });

  const sum = totals.reduce((a, b) => a.plus(b));
  if (sum.minorUnits < 0n) change.reject('lines', 'negative_total');
  else if (Money.parse(sum.amount, currency) === 'out_of_range') change.reject('lines', 'out_of_range');
  else if (!sum.equals(change.before?.amount)) change.values.amount = sum;
}
