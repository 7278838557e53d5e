import { Injectable } from '@nestjs/common';
import { type Actor, can, Clock, Contributes, MetaSource, type Sql, sql, UnitOfWork } from 'keelson/core';
import { MANAGE_LEAVE } from '../leave/permissions.js';
import { officesOf } from '../people/reach.js';
import { isGiven, someUser } from '../users/user-directory.js';
import type { SetUpJson } from './api.js';

/** Tells admins and HR how far a new company has come. Nothing is stored: each step is read from the records. */
@Injectable()
@Contributes(MetaSource)
export class SetUpProgress implements MetaSource {
  readonly module = 'setUp';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async describe(actor: Actor): Promise<SetUpJson> {
    if (officesOf(actor) || (!can(actor, 'user.update') && !can(actor, MANAGE_LEAVE))) return null;
    const someoneMay = (permission: string): Sql => someUser(isGiven(permission), this.clock.now());
    // Two steps are optional, so the list also ends once leave is being requested.
    const [steps] = await this.unit.read<NonNullable<SetUpJson>>(sql`
      SELECT ${someoneMay(MANAGE_LEAVE)} AS hr,
        EXISTS (SELECT FROM leave_policy) AS policy,
        (SELECT bool_and(policy_id IS NOT NULL) FROM office) IS TRUE AS office,
        (SELECT bool_and(id IN (SELECT office_id FROM holiday)) FROM office) IS TRUE AS holidays,
        EXISTS (SELECT FROM employee) AS people,
        EXISTS (SELECT FROM opening_balance) AS balances,
        ${someoneMay('privacy.erase')} AS roles
      WHERE NOT EXISTS (SELECT FROM leave_request)`);
    return steps && Object.values(steps).includes(false) ? steps : null;
  }
}
