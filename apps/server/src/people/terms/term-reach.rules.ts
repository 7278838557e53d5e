import { type Change, Problem, type RecordRules, RulesFor, UnitOfWork } from 'keelson/core';
import { Employee } from '../employee.entity.js';
import { officesOf, reachesOffice } from '../reach.js';
import { EmploymentTerm } from './employment-term.entity.js';
import { termOn, withoutTerm } from './history.js';
import { TermStore } from './term-store.js';

/** Someone who moves between offices is in a limited user's reach only for the days spent at that user's offices. */
@RulesFor(Employee)
export class DatedChangesInReach implements RecordRules<Employee> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly store: TermStore,
  ) {}

  async check(changes: readonly Change<Employee>[]): Promise<void> {
    const { actor } = this.unit;
    // A change to someone who works elsewhere today can only be their manager's proposal.
    const dated = changes.filter(
      ({ before, effectiveOn }) => before && effectiveOn && reachesOffice(actor, before.officeId),
    );
    if (dated.length === 0 || !officesOf(actor)) return;
    const histories = await this.store.histories(dated.map(({ after }) => after.id));
    for (const change of dated) {
      const terms = histories.get(change.after.id)?.terms ?? [];
      if (terms.length > 0 && !reachesOffice(actor, termOn(terms, change.effectiveOn!).officeId))
        change.reject('effectiveOn', 'elsewhere_then');
    }
  }
}

/** Cancelling a move would send the person to another office, or keep them from going there. */
@RulesFor(EmploymentTerm)
export class CancellationsInReach implements RecordRules<EmploymentTerm> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly store: TermStore,
  ) {}

  async beforeDelete({ id, employeeId, effectiveOn, officeId }: EmploymentTerm): Promise<void> {
    const { actor } = this.unit;
    if (!officesOf(actor)) return;
    const { terms } = (await this.store.histories([employeeId])).get(employeeId)!;
    const without = termOn(withoutTerm(terms, id), effectiveOn);
    if (!reachesOffice(actor, officeId) || !reachesOffice(actor, without.officeId))
      throw new Problem(403, 'outside_offices');
  }
}
