import {
  can,
  type Change,
  Problem,
  type RecordId,
  type RecordRules,
  RulesFor,
  UnitOfWork,
} from 'keelson/core';
import { Employee } from '../employee.entity.js';
import { lockEmployeesOf } from '../lock-employee.js';
import { ReportingLines } from '../reporting-lines.js';
import { EmploymentTerm } from './employment-term.entity.js';
import {
  agree,
  firstTerm,
  type Term,
  type TermField,
  termFields,
  termOn,
  termProperties,
  withChange,
  withoutRepeats,
  withoutTerm,
} from './history.js';
import { type TermRow, TermStore } from './term-store.js';
import { noteForUndo } from './term-undo.rules.js';

const REVEAL_SALARY = 'employee.salary.unmask';
const setUpFields: readonly TermField[] = ['office', 'policy', 'workWeek'];

/** Turns each saved change of an employee's terms into history, on every write path. */
@RulesFor(Employee)
export class TermRecorder implements RecordRules<Employee> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly store: TermStore,
  ) {}

  /** Someone who may not see salaries can fill an empty one, but not replace one that is in the history. */
  async check(changes: readonly Change<Employee>[]): Promise<void> {
    const salaries = changes.filter(
      (change) =>
        change.before &&
        !change.isUndo &&
        change.approval !== 'proposed' &&
        change.effectiveOn &&
        change.touches('salary'),
    );
    if (salaries.length === 0 || can(this.unit.actor, REVEAL_SALARY)) return;
    const histories = await this.store.histories(salaries.map(({ after }) => after.id));
    for (const change of salaries)
      if (histories.get(change.after.id)?.terms.some(({ salary }) => salary))
        change.reject('salary', 'masked_overwrite');
  }

  /** Leaves in each change only what it alters today. */
  async beforeWrite(all: readonly Change<Employee>[]): Promise<void> {
    const changes = all.filter((change) => change.before && !change.isUndo && fieldsOf(change).length > 0);
    if (changes.length === 0) return;
    const histories = await this.store.histories(changes.map(({ after }) => after.id));
    const rows = changes.flatMap((change): TermRow[] => {
      const employee = change.before as Employee;
      const { terms: stored, today, firstHireDate } = histories.get(employee.id)!;
      const days = { today, firstDay: firstHireDate ?? change.after.hireDate };
      const earlier = stored.length > 0 ? stored : [firstTerm(employee)];
      const history = changedHistory(earlier, change, days);
      noteForUndo(change, earlier, history);
      const current = termOn(history, today);
      for (const field of fieldsOf(change)) {
        const property = termProperties[field];
        if (agree(current, employee, field)) delete change.values[property];
        else Object.assign(change.values, { [property]: current[property] });
      }
      if (stored.length === 0 && history.length === 1) return [];
      return history
        .filter((term) => !stored.includes(term))
        .map((term) => ({ employeeId: employee.id, today, term }));
    });
    await this.store.save(rows);
  }
}

function fieldsOf(change: Change<Employee>): TermField[] {
  return termFields.filter((field) => change.touches(termProperties[field]));
}

function changedHistory(
  history: Term[],
  change: Change<Employee>,
  { today, firstDay }: { today: string; firstDay: string },
): Term[] {
  const { effectiveOn, values, before } = change;
  const fields = fieldsOf(change);
  // A date that is given is a fact even where the value stays the same: it ends a change that is entered later.
  if (effectiveOn) return withChange(history, effectiveOn === firstDay ? null : effectiveOn, fields, values);
  // A record is still being set up until the person's first day, and for leave also on the day that it is entered.
  const corrected = fields.filter(
    (field) =>
      !history
        .slice(1)
        .some(({ effectiveOn: from, changed }) => changed.includes(field) && (from ?? '') <= today) &&
      (today <= firstDay || (before?.enteredOn === today && setUpFields.includes(field))),
  );
  const fromToday = fields.filter((field) => !corrected.includes(field));
  const result = corrected.length > 0 ? withChange(history, null, corrected, values) : history;
  if (fromToday.length === 0) return result;
  return withoutRepeats(withChange(result, today, fromToday, values), today, fromToday);
}

/** Deleting a term cancels a planned change, or takes back one that was a mistake. */
@RulesFor(EmploymentTerm)
export class TermCancellation implements RecordRules<EmploymentTerm> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly store: TermStore,
    private readonly lines: ReportingLines,
  ) {}

  async beforeLockAll(ids: readonly RecordId[]): Promise<void> {
    await this.unit.query(lockEmployeesOf('employment_term', ids));
  }

  async beforeDelete({ id, employeeId, effectiveOn, changed }: EmploymentTerm): Promise<void> {
    if (changed.includes('salary') && !can(this.unit.actor, REVEAL_SALARY)) throw Problem.forbidden();
    const { terms: stored, today } = (await this.store.histories([employeeId])).get(employeeId)!;
    const history = withoutTerm(stored, id);
    if (changed.includes('manager')) {
      const line = {
        id: employeeId,
        from: effectiveOn ?? '',
        managerId: termOn(history, effectiveOn).managerId,
      };
      if ((await this.lines.inCycles([line])).size > 0)
        throw Problem.invalid({ field: 'manager', code: 'reporting_cycle' });
    }
    await this.store.save(
      history.filter((term) => !stored.includes(term)).map((term) => ({ employeeId, today, term })),
    );
    await this.store.copyToEmployees([employeeId], id);
  }
}
