import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { batchesOf } from '../batches.js';
import { Corrections } from '../corrections/corrections.js';
import { yearOf } from '../days/dates.js';
import { entitlement } from '../policies/entitlement.js';
import type { Account } from './account.js';
import { Accounts } from './accounts.js';
import { lastBookableYear, termsOf } from './grants.js';
import { OpeningBalance } from './opening-balance.entity.js';

// Every year since the date is granted, so a slip of the pen in the year must not get through.
const YEARS_BACK = 3;

@RulesFor(OpeningBalance)
export class OpeningBalanceRules implements RecordRules<OpeningBalance> {
  constructor(
    private readonly accounts: Accounts,
    private readonly corrections: Corrections,
  ) {}

  async check(changes: readonly Change<OpeningBalance>[]): Promise<void> {
    for (const change of changes) {
      const { days, carriedOver } = change.after;
      if (carriedOver > Math.max(days, 0))
        change.reject('carriedOver', 'too_big', { max: Math.max(days, 0) });
    }
    for (const batch of batchesOf(changes.filter((change) => change.touches('asOf')))) {
      const accounts = await this.accounts.all(batch.map(({ after }) => after.employeeId));
      for (const change of batch) {
        const account = accounts.get(change.after.employeeId);
        if (account) date(change, account);
      }
    }
  }

  saved(changes: readonly Change<OpeningBalance>[]): Promise<void> {
    return this.corrections.apply(
      changes.map(({ after }) => after.employeeId),
      'opening',
    );
  }

  deleted({ employeeId }: OpeningBalance): Promise<void> {
    return this.corrections.apply([employeeId], 'opening');
  }
}

function date(change: Change<OpeningBalance>, account: Account): void {
  const year = yearOf(change.after.asOf);
  const years = { first: yearOf(account.today) - YEARS_BACK, last: lastBookableYear(account) };
  if (year < years.first || year > years.last) change.reject('asOf', 'outside_years', years);
  else change.values.includedGrant = entitlement(account, termsOf(account, year), year);
}
