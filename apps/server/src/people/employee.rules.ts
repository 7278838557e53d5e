import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Employee } from './employee.entity.js';
import { peopleInCycles } from './reporting-lines.js';

@RulesFor(Employee)
export class EmployeeRules implements RecordRules<Employee> {
  constructor(private readonly unit: UnitOfWork) {}

  async check(changes: readonly Change<Employee>[]): Promise<void> {
    for (const change of changes) {
      const { hireDate, endDate } = change.after;
      if (endDate && endDate < hireDate) change.reject('endDate', 'ends_before_hire');
      if (change.values.salary?.unmask().amount.startsWith('-'))
        change.reject('salary', 'too_small', { min: 0 });
    }
    await this.refuseCycles(changes.filter((change) => change.touches('managerId')));
  }

  private async refuseCycles(changes: readonly Change<Employee>[]): Promise<void> {
    const proposed = new Map(changes.map(({ after }) => [after.id, after.managerId]));
    // No stored employee reports to a new one, so stored lines matter only when one of them changes.
    const stored = changes.some((change) => change.before)
      ? await this.linesAbove([...proposed.values()])
      : [];
    const inCycles = peopleInCycles(new Map([...stored, ...proposed]));
    for (const change of changes) {
      if (inCycles.has(change.after.id)) change.reject('manager', 'reporting_cycle');
    }
  }

  private async linesAbove(managers: (string | null)[]): Promise<[string, string | null][]> {
    // Two saves could each close half of a cycle.
    await this.unit.query(`SELECT pg_advisory_xact_lock(hashtext('employee.manager'))`);
    const rows = await this.unit.query<{ id: string; manager_id: string | null }>(sql`
      WITH RECURSIVE line AS (
        SELECT id, manager_id FROM employee WHERE id = ANY(${managers}::uuid[])
        UNION
        SELECT above.id, above.manager_id FROM employee above JOIN line ON above.id = line.manager_id
      )
      SELECT id, manager_id FROM line`);
    return rows.map((row) => [row.id, row.manager_id]);
  }
}
