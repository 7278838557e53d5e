import { Injectable } from '@nestjs/common';
import { type Actor, type DirectoryUser, sql, UnitOfWork } from 'keelson/core';
import type { DelegationScope } from 'keelson/workflow';
import { APPROVE_CHANGE } from '../change-requests/permissions.js';
import { inReach, officesOf, reachesOffice } from '../people/reach.js';
import { isGiven } from './user-directory.js';

/** A delegate sees what waits for the other person, which must not become a way round a limit to offices. */
@Injectable()
export class OfficeDelegations implements DelegationScope {
  constructor(private readonly unit: UnitOfWork) {}

  /** A limited delegate gets all that the user decides as a manager, and what they decide by a role only within the limit. */
  passedOn(user: DirectoryUser, delegate: DirectoryUser): DirectoryUser {
    const offices = officesOf(delegate)?.filter((office) => reachesOffice(user, office));
    return offices ? { ...user, attributes: { ...user.attributes, offices: offices.join() } } : user;
  }

  /** A limited user hands over only approvals that are all from their own offices. */
  async managed(actor: Actor, users: readonly DirectoryUser[]): Promise<readonly DirectoryUser[]> {
    const offices = officesOf(actor);
    if (!offices) return users;
    // Everyone who approves by their role, in HR or as an admin, has this permission.
    const decidesElsewhere = sql`${isGiven(APPROVE_CHANGE)} AND NOT (offices <> '{}' AND offices <@ ${offices}::uuid[])`;
    const rows = await this.unit.read<{ id: string }>(sql`
      SELECT id FROM app_user account
      WHERE id = ANY(${users.map(({ id }) => id)}) AND ${inReach(sql`account.employee_id`, actor)}
        AND NOT (${decidesElsewhere}) AND NOT EXISTS (
          SELECT FROM employee report WHERE manager_id = account.employee_id AND NOT ${inReach(sql`report.id`, actor)})`);
    return users.filter((user) => rows.some(({ id }) => id === user.id));
  }
}
