import { type Actor, type Columns, type Sql, sql } from 'keelson/core';
import type { Employee } from '../employee.entity.js';
import type { Office } from '../office.entity.js';
import { canFor } from '../reach.js';

/** Planned changes are for those who keep the records, until they begin. */
export function seesPlannedTerms(employeeId: Sql, actor: Actor): Sql | boolean {
  return canFor(employeeId, actor, 'employee.read_all');
}

/** A column of the first of `rows`, or the record's own where there are none. */
const firstOf = (rows: Sql, column: string, own: Sql): Sql =>
  sql`CASE WHEN EXISTS (SELECT ${rows}) THEN (SELECT past.${sql.raw(column)} ${rows} LIMIT 1) ELSE ${own} END`;

/** An employee's columns as they are on a day. */
export function employeeOn(row: Columns<Employee>, date: string, actor: Actor): Partial<Columns<Employee>> {
  const terms = sql`
    FROM employment_term past WHERE past.employee_id = ${row.id}
      AND (effective_on IS NULL OR effective_on <= ${date}) AND ${sql.or(seesPlannedTerms(row.id, actor), sql`NOT planned`)}
    ORDER BY effective_on DESC NULLS LAST`;
  // The last period that had begun by then, or else the first.
  const periods = sql`
    FROM past_employment past WHERE past.employee_id = ${row.id} AND ${row.hireDate} > ${date}
    ORDER BY CASE WHEN past.hire_date <= ${date} THEN past.hire_date END DESC NULLS LAST, past.hire_date`;
  return {
    officeId: firstOf(terms, 'office_id', row.officeId),
    department: firstOf(terms, 'department', row.department),
    jobTitle: firstOf(terms, 'job_title', row.jobTitle),
    managerId: firstOf(terms, 'manager_id', row.managerId),
    policyId: firstOf(terms, 'policy_id', row.policyId),
    workWeek: firstOf(terms, 'work_week', row.workWeek),
    salary: firstOf(terms, 'salary', row.salary),
    hireDate: firstOf(periods, 'hire_date', row.hireDate),
    endDate: firstOf(periods, 'end_date', row.endDate),
  };
}

/** An office's columns as they were on a day. */
export function officeOn(row: Columns<Office>, date: string): Partial<Columns<Office>> {
  const defaults = sql`FROM past_office past WHERE past.office_id = ${row.id} AND until > ${date} ORDER BY until`;
  return {
    policyId: firstOf(defaults, 'policy_id', row.policyId),
    workWeek: firstOf(defaults, 'work_week', row.workWeek),
  };
}
