import { type Change, Clock, type RecordRules, RulesFor } from 'keelson/core';
import { Corrections } from '../corrections/corrections.js';
import { yearOf } from '../days/dates.js';
import { OpeningBalance } from './opening-balance.entity.js';

// Every year since the date is granted, so a slip of the pen in the year must not get through.
const YEARS_AWAY = 3;

@RulesFor(OpeningBalance)
export class OpeningBalanceRules implements RecordRules<OpeningBalance> {
  constructor(
    private readonly clock: Clock,
    private readonly corrections: Corrections,
  ) {}

  check(changes: readonly Change<OpeningBalance>[]): void {
    const thisYear = yearOf(this.clock.today());
    const years = { first: thisYear - YEARS_AWAY, last: thisYear + YEARS_AWAY };
    for (const change of changes) {
      const { asOf, days, carriedOver, keepsIncludedGrant } = change.after;
      if (carriedOver > Math.max(days, 0))
        change.reject('carriedOver', 'too_big', { max: Math.max(days, 0) });
      if (change.touches('asOf') && (yearOf(asOf) < years.first || yearOf(asOf) > years.last))
        change.reject('asOf', 'outside_years', years);
      if (keepsIncludedGrant && !change.isUndo) change.values.keepsIncludedGrant = false;
    }
  }

  saved(changes: readonly Change<OpeningBalance>[]): Promise<void> {
    return this.corrections.apply(
      changes.map(({ after }) => after.employeeId),
      'opening',
    );
  }

  previewed(changes: readonly Change<OpeningBalance>[]): Promise<void> {
    return this.saved(changes);
  }

  allDeleted(balances: readonly OpeningBalance[]): Promise<void> {
    return this.corrections.apply(
      balances.map(({ employeeId }) => employeeId),
      'opening',
    );
  }
}
