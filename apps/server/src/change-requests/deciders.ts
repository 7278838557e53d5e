import { type Actor, type Sql, sql } from 'keelson/core';
import { accountIsHrOf } from '../leave/access.js';
import { recordsOfAccount } from '../people/own-record.js';
import { accountReaches, inReach, officeInReach } from '../people/reach.js';
import { isGiven, someUser } from '../users/user-directory.js';
import { APPROVE_CHANGE } from './permissions.js';

/** The columns of a change request that say who may decide it. */
interface Request {
  readonly employeeId: Sql;
  readonly values: Sql;
}

/** The office that the request would move the person to, if any. */
const destinationOf = ({ values }: Request): Sql => sql`(${values} ->> 'office')::uuid`;

/** Whether the person, and any office that they would move to, is in the actor's reach. */
export function isRequestInReach(request: Request, actor: Actor): Sql {
  const staysInReach = sql`${sql.and(officeInReach(destinationOf(request), actor))} IS NOT FALSE`;
  return sql.and(inReach(request.employeeId, actor), staysInReach);
}

/** Whether someone in HR is free to decide: in charge of the person, and neither asking nor concerned. */
export function hrCanDecide(request: Request & { requestedById: Sql }, now: Date): Sql {
  const isFree = sql`account.id <> ${request.requestedById}
    AND (account.employee_id IN (${request.employeeId}, (${request.values} ->> 'manager')::uuid)) IS NOT TRUE`;
  const reachesDestination = sql`${accountReaches(destinationOf(request))} IS NOT FALSE`;
  return someUser(sql.and(accountIsHrOf(request.employeeId), reachesDestination, isFree), now);
}

/** Whether any approver, an admin too, is neither asking nor concerned. */
export function anyoneIsFree(request: Request & { requestedById: Sql }, now: Date): Sql {
  const concerned = sql`ARRAY[${request.employeeId}, (${request.values} ->> 'manager')::uuid]`;
  const isFree = sql`account.id <> ${request.requestedById} AND NOT (${recordsOfAccount}) && ${concerned}`;
  return someUser(sql.and(isGiven(APPROVE_CHANGE), isFree), now);
}
