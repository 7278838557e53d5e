import { type Actor, can, type Sql, sql } from 'keelson/core';

// A user can be limited to offices. Every rule that gives HR or a clerk a power over people asks here.

type User = Pick<Actor, 'attributes'>;

/** The ids of the offices that a user is limited to, or nothing if they act for all. */
export function officesOf({ attributes }: User): string[] | undefined {
  return attributes?.offices?.split(',').filter(Boolean);
}

export function reachesOffice(user: User, officeId: string): boolean {
  return officesOf(user)?.includes(officeId) ?? true;
}

export function officeInReach(officeId: Sql, user: User): Sql | true {
  const offices = officesOf(user);
  return !offices || sql`${officeId} = ANY(${offices}::uuid[])`;
}

/** Whether an employee works today at one of the user's offices. It narrows a permission, and gives none. */
export function inReach(employeeId: Sql, user: User): Sql | true {
  const isHere = officeInReach(sql`reached_office`, user);
  if (isHere === true) return true;
  // The columns are renamed so that they cannot capture a bare `id` of the caller's.
  return sql`EXISTS (
    SELECT FROM (SELECT id AS reached_id, office_id AS reached_office FROM employee) reached
    WHERE reached_id = ${employeeId} AND ${isHere})`;
}

/** `can`, for one employee: whether the actor has the permission, and the employee is in their reach. */
export function canFor(employeeId: Sql, actor: Actor, permission: string): Sql | boolean {
  return can(actor, permission) && inReach(employeeId, actor);
}

/** `officeInReach` for `account`, a row of `app_user`. */
export function accountReaches(officeId: Sql): Sql {
  return sql`(account.offices = '{}' OR ${officeId} = ANY(account.offices))`;
}

/** Like `sql.or`, but `true` and `false` stay booleans, which tells the libs that no row has to be tested. */
export function orElse(wide: Sql | boolean, narrow: Sql | boolean): Sql | boolean {
  if (typeof wide === 'boolean') return wide || narrow;
  return sql.or(wide, narrow);
}
