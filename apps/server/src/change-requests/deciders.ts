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
  readonly effectiveOn: Sql;
}

type Asked = Request & { readonly requestedById: Sql };

/** The office that the request would move the person to, and the one at which they work on its date. Either may be null. */
function otherOffices({ employeeId, values, effectiveOn }: Request): Sql[] {
  const onItsDate = sql`(
    SELECT term.office_id FROM employment_term term
    WHERE term.employee_id = ${employeeId} AND coalesce(term.effective_on, '-infinity') <= ${effectiveOn}
    ORDER BY term.effective_on DESC NULLS LAST LIMIT 1)`;
  return [sql`(${values} ->> 'office')::uuid`, onItsDate];
}

/** Whether the person, and any other office that the request concerns, is in the actor's reach. */
export function isRequestInReach(request: Request, actor: Actor): Sql {
  const reachesOthers = sql.and(...otherOffices(request).map((office) => officeInReach(office, actor)));
  return sql.and(inReach(request.employeeId, actor), sql`(${reachesOthers}) IS NOT FALSE`);
}

/** Whether someone in HR is free to decide: in charge of the person, and neither asking nor concerned. */
export function hrCanDecide(request: Asked, now: Date): Sql {
  const isFree = sql`account.id <> ${request.requestedById}
    AND (account.employee_id IN (${request.employeeId}, (${request.values} ->> 'manager')::uuid)) IS NOT TRUE`;
  const reachesOthers = sql`(${sql.and(...otherOffices(request).map(accountReaches))}) IS NOT FALSE`;
  return someUser(sql.and(accountIsHrOf(request.employeeId), reachesOthers, isFree), now);
}

/** Whether any approver, an admin too, is neither asking nor concerned. */
export function anyoneIsFree(request: Omit<Asked, 'effectiveOn'>, now: Date): Sql {
  const concerned = sql`ARRAY[${request.employeeId}, (${request.values} ->> 'manager')::uuid]`;
  const isFree = sql`account.id <> ${request.requestedById} AND NOT (${recordsOfAccount}) && ${concerned}`;
  // An admin who is limited to offices approves nothing.
  const isAdmin = sql`${isGiven(APPROVE_CHANGE)} AND account.offices = '{}'`;
  return someUser(sql.and(sql.or(accountIsHrOf(request.employeeId), isAdmin), isFree), now);
}
