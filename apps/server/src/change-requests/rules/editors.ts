import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { MANAGE_LEAVE } from '../../leave/permissions.js';
import { recordsOfAccount } from '../../people/own-record.js';
import { permissionsOf, rolesWith } from '../../users/roles.js';
import { isApplyingApproval } from '../approvals.js';

/** A user who can change employees or users. */
export interface Editor {
  /** Their verified address, in lower case. */
  readonly email: string | null;
  readonly employeeIds: readonly string[];
  /** Whether they are in HR for every office. Anyone else could gain sight of people by a change. */
  readonly isHr: boolean;
}

const editingRoles = rolesWith('employee.create', 'employee.update', 'employee.import', 'user.update');

@Injectable()
export class Editors {
  constructor(private readonly unit: UnitOfWork) {}

  /**
   * The actor, and every editor. Disabled ones count, since they can be enabled again. Returns nothing where no change
   * has to wait: for an approved one, and for the app's own jobs.
   */
  async find(): Promise<{ self: Editor; all: Editor[] } | undefined> {
    const { actor } = this.unit;
    if (isApplyingApproval(actor)) return undefined;
    const rows = await this.unit.query<
      Omit<Editor, 'isHr'> & { id: string; roles: string[]; limited: boolean }
    >(sql`
      SELECT id, lower(email) AS email, roles || provider_roles AS roles, offices <> '{}' AS limited,
        ${recordsOfAccount} AS "employeeIds"
      FROM app_user account WHERE (roles || provider_roles) && ${editingRoles}::text[] OR id::text = ${actor.id}`);
    const all = rows.map((row) => ({
      ...row,
      isHr: !row.limited && permissionsOf(row.roles).has(MANAGE_LEAVE),
    }));
    const self = all.find(({ id }) => id === actor.id);
    return self && { self, all };
  }

  /** Whether nobody else has ever had a user. Users are never deleted, so this holds only while setting up. */
  async isOnlyUser(): Promise<boolean> {
    return (await this.unit.query(sql`SELECT FROM app_user LIMIT 2`)).length === 1;
  }
}
