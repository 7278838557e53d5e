import { type Actor, type Sql, sql } from 'keelson/core';
import { canFor } from '../../people/reach.js';
import { employedDuring } from '../../people/terms/periods.js';
import { employeeIdOf, isManagerOf, isSelf } from '../access.js';
import type { Schedule } from '../days/schedule.js';
import { dateIn } from '../../people/zones/date-in.js';

/** A condition on `person`: an employee, their manager, those who share that manager, and their own reports. */
export function teamOf(viewer: Actor): Sql {
  const self = employeeIdOf(viewer);
  const manager = sql`(SELECT manager_id FROM employee WHERE id = ${self})`;
  return sql`(person.id IN (${self}, ${manager}) OR person.manager_id IN (${self}, ${manager}))`;
}

/** A condition on `person`: whether the viewer may read their record, and so its dates. */
export function knowsEmployment(viewer: Actor): Sql {
  return sql.or(
    canFor(sql`person.id`, viewer, 'employee.read_all'),
    isSelf(sql`person.id`, viewer),
    isManagerOf(sql`person.id`, viewer),
  );
}

/**
 * A condition on `person` and their `office`: whom a calendar of these days lists. Colleagues get the people employed
 * today, whatever the days, or they would learn who is leaving or joining.
 */
export function isShownTo(viewer: Actor, from: string, to: string, now: Date): Sql {
  const today = dateIn(sql`office.time_zone`, now);
  return sql`CASE WHEN ${knowsEmployment(viewer)} THEN ${employedDuring(from, to)} ELSE ${employedDuring(today, today)} END`;
}

/** A schedule without its dates of employment and planned changes, which the days off in a calendar would give away. */
export function asColleaguesSee(schedule: Schedule, today: string): Schedule {
  return {
    ...schedule,
    periods: [{ hireDate: '0001-01-01', endDate: null }],
    arrangements: schedule.arrangements.filter(({ from }, index) => index === 0 || from <= today),
  };
}
