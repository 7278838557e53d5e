import { type Actor, type Sql, sql } from 'keelson/core';
import { seesPlannedTerms } from '../../people/terms/values-on.js';
import { partsOf, type Question } from './question.js';

/**
 * The tables that every report on staff starts from, for a `WITH`.
 *
 * A `stint` is the days of the period, `first` to `last`, for which one person was employed on one set of terms.
 * `any_stint` is the same before the report is narrowed to an office or a department. A `part` is a month, or all of
 * the period.
 *
 * Each person's history is looked up by index. A join on ranges turns quadratic when the statistics are stale, as they
 * are after an import.
 *
 * @param counted a condition on the employee `person` and their `term`
 */
export function stints(question: Question, actor: Actor, counted: Sql): Sql {
  const { from, on, office, department } = question;
  const first = sql`greatest(period.hire_date, term.first, ${from}::date)`;
  const last = sql`least(period.end_date, term.last, ${on}::date)`;
  return sql`
    part AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(partsOf(question))}::text::json) AS (month text, first date, last date)),
    any_stint AS MATERIALIZED (
      SELECT person.id AS employee_id, period.hire_date, period.end_date, ${first} AS first, ${last} AS last,
        term.office_id, coalesce(term.department, '') AS department, term.work_week
      FROM employee person,
        LATERAL (
          SELECT person.hire_date, person.end_date
          UNION ALL SELECT hire_date, end_date FROM past_employment WHERE employee_id = person.id) period,
        LATERAL (
          SELECT effective_on AS first, lead(effective_on) OVER (ORDER BY effective_on NULLS FIRST) - 1 AS last,
            office_id, department, manager_id, work_week
          FROM employment_term
          WHERE employee_id = person.id AND ${sql.or(seesPlannedTerms(sql`person.id`, actor), sql`NOT planned`)}
          UNION ALL SELECT NULL, NULL, person.office_id, person.department, person.manager_id, person.work_week
          WHERE NOT EXISTS (SELECT FROM employment_term WHERE employee_id = person.id)) term
      WHERE ${counted} AND ${first} <= ${last}),
    stint AS (
      SELECT * FROM any_stint
      WHERE ${sql.and(!office || sql`office_id = ${office}`, !department || sql`department = ${department}`)})`;
}
