import { type Actor, type Sql, sql } from 'keelson/core';
import { accountReaches, canFor, orElse } from '../people/reach.js';
import { isGiven } from '../users/user-directory.js';
import { MANAGE_LEAVE } from './permissions.js';

export function employeeIdOf(actor: Actor): string | undefined {
  return actor.attributes?.employeeId;
}

/** Whether the actor is in HR, and the person works at one of their offices. */
export function isHrOf(employeeId: Sql, actor: Actor): Sql | boolean {
  return canFor(employeeId, actor, MANAGE_LEAVE);
}

/** `isHrOf` for `account`, a row of `app_user`. */
export function accountIsHrOf(employeeId: Sql): Sql {
  const office = sql`(SELECT office_id FROM employee reached WHERE reached.id = ${employeeId})`;
  return sql.and(isGiven(MANAGE_LEAVE), accountReaches(office));
}

export function isSelf(employeeId: Sql, actor: Actor): Sql | false {
  const self = employeeIdOf(actor);
  return self !== undefined && sql`${employeeId} = ${self}`;
}

export function isManagerOf(employeeId: Sql, actor: Actor): Sql | false {
  const self = employeeIdOf(actor);
  return self !== undefined && sql`${employeeId} IN (SELECT id FROM employee WHERE manager_id = ${self})`;
}

/** Who may know a person's balance and the types of their leave: they, their manager and HR. */
export function knowsLeaveOf(employeeId: Sql, actor: Actor): Sql | boolean {
  return orElse(isHrOf(employeeId, actor), sql.or(isSelf(employeeId, actor), isManagerOf(employeeId, actor)));
}

/**
 * Who may know one request's type and note. A manager does not know the absences from before their time, apart from
 * leave that the balance shows anyway. Hiding only sickness would give it away.
 */
export function knowsRequest(request: { id: Sql; employeeId: Sql }, actor: Actor): Sql | boolean {
  const inTheirTime = sql`NOT EXISTS (
    SELECT FROM earlier_absence earlier
    WHERE earlier.request_id = ${request.id} AND earlier.manager_id IS DISTINCT FROM ${employeeIdOf(actor)})`;
  return orElse(
    isHrOf(request.employeeId, actor),
    sql.or(isSelf(request.employeeId, actor), sql.and(isManagerOf(request.employeeId, actor), inTheirTime)),
  );
}
