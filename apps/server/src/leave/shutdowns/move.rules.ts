import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { EmploymentTerm } from '../../people/terms/employment-term.entity.js';
import { Moves } from './moves.js';

@RulesFor(Employee)
export class MoveRules implements RecordRules<Employee> {
  constructor(private readonly moves: Moves) {}

  saved(changes: readonly Change<Employee>[]): Promise<void> {
    // A dated change may leave today's row as it is.
    const moved = changes.filter(
      (change) => change.before && (change.effectiveOn ?? change.touches('officeId')),
    );
    return this.moves.follow(moved.map(({ after }) => after.id));
  }

  previewed(changes: readonly Change<Employee>[]): Promise<void> {
    return this.saved(changes);
  }
}

@RulesFor(EmploymentTerm)
export class CancelledMoveRules implements RecordRules<EmploymentTerm> {
  constructor(private readonly moves: Moves) {}

  allDeleted(terms: readonly EmploymentTerm[]): Promise<void> {
    return this.moves.follow(terms.map(({ employeeId }) => employeeId));
  }
}
