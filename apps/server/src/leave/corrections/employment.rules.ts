import { setImmediate } from 'node:timers/promises';
import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { batchesOf } from '../batches.js';
import type { Account } from '../ledger/account.js';
import { grantLines } from '../ledger/grants.js';
import { Ledger, type Settlement } from '../ledger/ledger.js';
import { Offices, type Standing } from '../ledger/offices.js';
import { Arrangements } from './arrangements.js';
import { Corrections } from './corrections.js';
import { Leavers } from './leavers.js';

/** What saving employees does to their leave. An import brings tens of thousands at once. */
@RulesFor(Employee)
export class EmploymentRules implements RecordRules<Employee> {
  constructor(
    private readonly offices: Offices,
    private readonly ledger: Ledger,
    private readonly arrangements: Arrangements,
    private readonly leavers: Leavers,
    private readonly corrections: Corrections,
  ) {}

  async saved(changes: readonly Change<Employee>[]): Promise<void> {
    const starters = changes.filter(({ before }) => !before).map(({ after }) => after);
    const updates = (...properties: (keyof Employee)[]): Change<Employee>[] =>
      changes.filter((change) => change.before && change.touches(...properties));
    const moved = updates('officeId', 'policyId', 'workWeek');
    const idsOf = (some: Change<Employee>[]): string[] => some.map(({ after }) => after.id);

    await this.leavers.endLeave(idsOf(updates('endDate')));
    if (starters.length + moved.length > 0) {
      const standingOf = await this.offices.standings();
      await this.grant(starters, standingOf);
      await this.arrangements.change(
        moved.map(({ before, after }) => {
          return { employeeId: after.id, before: standingOf(before ?? after), after: standingOf(after) };
        }),
      );
    }
    await this.corrections.apply(idsOf(updates('hireDate', 'endDate')), 'employment');
  }

  /** A starter has no history, so there is nothing to read. */
  private async grant(
    starters: readonly Employee[],
    standingOf: (person: Employee) => Standing,
  ): Promise<void> {
    const posts: Promise<void>[] = [];
    for (const batch of batchesOf(starters)) {
      const settlements = batch.map((starter) => firstGrants(emptyAccount(starter, standingOf(starter))));
      posts.push(this.ledger.post(settlements, 'hire'));
      // The database takes this batch while the next is worked out.
      await Promise.race([Promise.all(posts), setImmediate()]);
    }
    await Promise.all(posts);
  }
}

function firstGrants(account: Account): Settlement {
  const grants = grantLines(account).filter(({ days }) => days > 0);
  return { account, postings: grants.map((grant) => ({ reversal: false, ...grant })) };
}

const none: readonly never[] = [];
const noHolidays = new Map<string, never>();

function emptyAccount({ id, hireDate, endDate }: Employee, { today, terms, arrangement }: Standing): Account {
  return {
    employeeId: id,
    hireDate,
    endDate: endDate ?? null,
    today,
    terms,
    schedule: { current: arrangement, past: none, holidays: noHolidays },
    overrides: none,
    notices: none,
    absences: none,
    entries: none,
  };
}
