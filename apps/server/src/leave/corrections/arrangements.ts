import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { batchesOf } from '../batches.js';
import { yearOf } from '../days/dates.js';
import { Accounts } from '../ledger/accounts.js';
import { termsOf } from '../ledger/grants.js';
import type { Standing } from '../ledger/offices.js';
import { policyDays } from '../policies/entitlement.js';
import { Corrections } from './corrections.js';

export interface Rearrangement {
  readonly employeeId: string;
  readonly before: Standing;
  readonly after: Standing;
}

/** A new office, work week or policy counts from today. Earlier days keep the one that they were counted on. */
@Injectable()
export class Arrangements {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly accounts: Accounts,
    private readonly corrections: Corrections,
  ) {}

  async change(all: readonly Rearrangement[]): Promise<void> {
    const newPolicy = ({ before, after }: Rearrangement): boolean =>
      before.terms.policy !== after.terms.policy;
    const changes = all.filter(
      (each) => newPolicy(each) || !isDeepStrictEqual(each.before.arrangement, each.after.arrangement),
    );
    for (const batch of batchesOf(changes)) await this.keepPast(batch);
    const sameTerms = changes.filter((each) => !newPolicy(each));
    await this.corrections.apply(idsOf(changes.filter(newPolicy)), 'policy', { renew: 'this_year_on' });
    await this.corrections.apply(idsOf(sameTerms), 'arrangement');
  }

  private async keepPast(changes: readonly Rearrangement[]): Promise<void> {
    const accounts = await this.accounts.all(idsOf(changes));
    const past = changes.flatMap(({ employeeId, before }) => {
      const account = accounts.get(employeeId);
      // A change on the day that the account was opened mends a mistake, and holds from the start.
      if (!account?.entries.some(({ postedOn }) => postedOn < account.today)) return [];
      const year = yearOf(account.today);
      const daysPerYear = policyDays(termsOf(account, year), account.hireDate, year);
      return [{ ...before.arrangement, employeeId, until: account.today, daysPerYear }];
    });
    await this.unit.query(sql`
      INSERT INTO past_arrangement (employee_id, until, office_id, work_week, share, days_per_year)
      SELECT * FROM json_to_recordset(${JSON.stringify(past)}) AS past (
        "employeeId" uuid, until date, "officeId" uuid, "workWeek" text[], share float8, "daysPerYear" float8)
      ON CONFLICT DO NOTHING`);
  }
}

function idsOf(changes: readonly Rearrangement[]): string[] {
  return changes.map(({ employeeId }) => employeeId);
}
