import { setImmediate } from 'node:timers/promises';
import { Batches, type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { EmploymentTerm } from '../../people/terms/employment-term.entity.js';
import { factsOf } from '../ledger/facts-reader.js';
import { grantLines } from '../ledger/grants.js';
import { Ledger, type Settlement } from '../ledger/ledger.js';
import { Offices, type SharedFacts } from '../ledger/offices.js';
import { leaveYearsOf } from '../ledger/years.js';
import { Corrections } from './corrections.js';

const STARTERS_A_STATEMENT = 500;

/** What saving employees does to their leave. An import brings tens of thousands at once. */
@RulesFor(Employee)
export class EmploymentRules implements RecordRules<Employee> {
  constructor(
    private readonly offices: Offices,
    private readonly ledger: Ledger,
    private readonly corrections: Corrections,
    private readonly batches: Batches,
  ) {}

  async saved(changes: readonly Change<Employee>[]): Promise<void> {
    await this.grant(changes.filter(({ before }) => !before).map(({ after }) => after));
    await this.recount(changes);
  }

  /** A starter's first grant changes nothing that was there, so a preview saves the time. */
  previewed(changes: readonly Change<Employee>[]): Promise<void> {
    return this.recount(changes);
  }

  private async recount(changes: readonly Change<Employee>[]): Promise<void> {
    const updates = changes.filter(({ before }) => before);
    // A dated change may leave today's row as it is.
    const moved = updates.filter(
      (change) => change.effectiveOn || change.touches('officeId', 'policyId', 'workWeek'),
    );
    const redated = updates.filter((change) => change.touches('hireDate', 'endDate', 'birthDate'));
    const idsOf = (some: Change<Employee>[]): string[] => some.map(({ after }) => after.id);
    await this.corrections.apply(idsOf(redated), 'employment');
    await this.corrections.apply(idsOf(moved), 'arrangement');
  }

  /** A starter has no history, so there is nothing to read but their office. */
  private async grant(starters: readonly Employee[]): Promise<void> {
    if (starters.length === 0) return;
    const shared = await this.offices.read(starters.map(({ officeId }) => officeId));
    const grantsOf = sharingGrants(shared);
    const posts: Promise<void>[] = [];
    for await (const batch of this.batches.of(starters, STARTERS_A_STATEMENT)) {
      posts.push(this.ledger.post(batch.map(grantsOf), 'hire'));
      // The database takes this batch while the next is worked out.
      await Promise.race([Promise.all(posts), setImmediate()]);
    }
    await Promise.all(posts);
  }
}

@RulesFor(EmploymentTerm)
export class CancelledTermRules implements RecordRules<EmploymentTerm> {
  constructor(private readonly corrections: Corrections) {}

  deleted({ employeeId }: EmploymentTerm): Promise<void> {
    return this.corrections.apply([employeeId], 'arrangement');
  }
}

/** Returns `firstGrants`, worked out only once for starters with the same dates and terms. */
function sharingGrants(shared: SharedFacts): (starter: Employee) => Settlement {
  const known = new Map<string, Settlement>();
  return (starter) => {
    const { id, hireDate, endDate, officeId, policyId, workWeek, birthDate } = starter;
    const key = [hireDate, endDate, officeId, policyId, workWeek, birthDate === null].join(' ');
    const same = known.get(key);
    if (same) return { facts: { ...same.facts, employeeId: id }, postings: same.postings };
    const settlement = firstGrants(starter, shared);
    const { schedule, policies } = settlement.facts;
    const hasAgeRule = schedule.arrangements.some((each) => policies.get(each.policyId ?? '')?.minimumByAge);
    if (birthDate === null || !hasAgeRule) known.set(key, settlement);
    return settlement;
  };
}

const none: readonly never[] = [];

function firstGrants(starter: Employee, shared: SharedFacts): Settlement {
  const { id, hireDate, endDate, enteredOn, officeId, policyId, workWeek } = starter;
  const facts = factsOf(
    {
      employeeId: id,
      hireDate,
      endDate,
      enteredOn,
      officeId,
      policyId,
      workWeek,
      birthDate: starter.birthDate?.unmask() ?? null,
      opening: null,
      pastPeriods: none,
      terms: none,
      overrides: none,
      notices: none,
      extensions: none,
      absences: none,
      entries: none,
    },
    shared,
  );
  const grants = grantLines(facts, leaveYearsOf(facts)).filter(({ days }) => days > 0);
  return { facts, postings: grants.map((grant) => ({ reversal: false, ...grant })) };
}
