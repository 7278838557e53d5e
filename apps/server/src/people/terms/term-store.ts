import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock, Events, hydrate, prepared, Resources, sql, UnitOfWork } from 'keelson/core';
import { EmploymentTerm } from './employment-term.entity.js';
import type { Term } from './history.js';
import { dateIn } from '../zones/date-in.js';

export interface TermRow {
  readonly employeeId: string;
  readonly today: string;
  readonly term: Term;
}

interface StoredHistory {
  /** Empty for someone whose terms have never changed. */
  readonly terms: Term[];
  /** The date at their office. */
  readonly today: string;
  /** Set for someone who has been hired again. */
  readonly firstHireDate: string | null;
}

const VALUES = 'office_id, department, job_title, manager_id, policy_id, work_week, salary';
const COLUMNS = `id, employee_id, effective_on, planned, changed, ${VALUES}`;
const valuesIn = (alias: string): string => VALUES.replace(/\w+/g, `${alias}.$&`);

/** The statements on `employment_term`. The caller has locked the employees, and has checked the rights. */
@Injectable()
export class TermStore {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly events: Events,
    private readonly clock: Clock,
  ) {}

  /** The stored history of each of these people, with what it takes to date a change to it. */
  async histories(employeeIds: readonly string[]): Promise<Map<string, StoredHistory>> {
    const { model } = this.resources.of(EmploymentTerm);
    // Only the statement for one person is worth preparing: PostgreSQL plans anew for each array.
    const one = employeeIds.length === 1;
    const select = sql`
      SELECT term.*, person.id AS person, office.time_zone AS zone,
        (SELECT min(hire_date) FROM past_employment WHERE employee_id = person.id) AS first_hire
      FROM employee person JOIN office ON office.id = person.office_id
      LEFT JOIN (SELECT ${sql.raw(COLUMNS)} FROM employment_term) term ON term.employee_id = person.id
      WHERE person.id = ${one ? employeeIds[0] : sql`ANY(${employeeIds})`} ORDER BY term.effective_on NULLS FIRST`;
    const rows = await this.unit.query<{
      id: string | null;
      person: string;
      zone: string;
      first_hire: string | null;
    }>(one ? prepared(select) : select);
    const histories = new Map<string, StoredHistory>();
    for (const row of rows) {
      const history = histories.get(row.person) ?? {
        terms: [],
        today: this.clock.today(row.zone),
        firstHireDate: row.first_hire,
      };
      if (row.id) history.terms.push(hydrate(model, row));
      histories.set(row.person, history);
    }
    return histories;
  }

  async save(rows: readonly TermRow[]): Promise<void> {
    if (rows.length === 0) return;
    const records = rows.map(({ employeeId, today, term }) => ({
      id: term.id ?? randomUUID(),
      employee_id: employeeId,
      effective_on: term.effectiveOn,
      planned: (term.effectiveOn ?? '') > today,
      changed: term.changed,
      office_id: term.officeId,
      department: term.department,
      job_title: term.jobTitle,
      manager_id: term.managerId,
      policy_id: term.policyId,
      work_week: term.workWeek,
      salary: term.salary?.unmask(),
    }));
    await this.unit.query(
      prepared(`
        INSERT INTO employment_term (${COLUMNS})
        SELECT ${COLUMNS} FROM json_populate_recordset(NULL::employment_term, $1)
        ON CONFLICT (id) DO UPDATE SET (changed, ${VALUES}) = (excluded.changed, ${valuesIn('excluded')})`),
      [JSON.stringify(records)],
    );
  }

  async delete(terms: readonly Term[]): Promise<void> {
    if (terms.length > 0)
      await this.unit.query(sql`DELETE FROM employment_term WHERE id = ANY(${terms.map(({ id }) => id)})`);
  }

  /** Copies the terms in force today to these employees' rows. `ignored` is a term that is about to be deleted. */
  async copyToEmployees(employeeIds: readonly string[], ignored?: string): Promise<void> {
    const latest = sql.raw(valuesIn('latest'));
    const updated = await this.unit.query<{ id: string }>(
      sql`WITH begun AS (
        SELECT term.* FROM employment_term term
        JOIN employee person ON person.id = term.employee_id JOIN office ON office.id = person.office_id
        WHERE person.id = ANY(${employeeIds}) AND term.id IS DISTINCT FROM ${ignored}
          AND (NOT planned OR effective_on <= ${dateIn(sql`time_zone`, this.clock.now())})
      ), marked AS (
        UPDATE employment_term SET planned = false WHERE id IN (SELECT id FROM begun WHERE planned)
      )
      UPDATE employee person SET (${sql.raw(VALUES)}) = (${latest}), version = version + 1
      FROM (SELECT DISTINCT ON (employee_id) * FROM begun ORDER BY employee_id, effective_on DESC NULLS LAST) latest
      WHERE person.id = latest.employee_id AND (${sql.raw(valuesIn('person'))}) IS DISTINCT FROM (${latest})
      RETURNING person.id`,
    );
    await this.events.publish({ type: 'changed', resource: 'employees', ids: updated.map(({ id }) => id) });
  }
}
