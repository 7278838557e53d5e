import { Injectable } from '@nestjs/common';
import { isUUID } from 'class-validator';
import {
  Clock,
  containsText,
  type Directory,
  type DirectoryUser,
  prepared,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import type { InlineLookup } from 'keelson/session';
import { grantableRoles, permissionsOf, rolesWith } from './roles.js';
import type { UnmatchedReason } from './user.entity.js';
import { dateIn } from '../people/zones/date-in.js';

interface UserJson {
  id: string;
  name: string;
  displayName: string;
  email?: string;
  locale?: string;
  timeZone?: string;
  employeeId?: string;
  unmatched?: UnmatchedReason;
  groupsWithheld?: 'true';
  roles: string[];
  /** Their ids, joined by commas. */
  offices?: string;
  employed: boolean;
  hasReports: boolean;
}

/** The last day of someone who has left, where their office is, or else null. A rehire counts from its first day. */
export function leftOn(employee: Sql, office: Sql, now: Date): Sql {
  const today = dateIn(sql`${office}.time_zone`, now);
  return sql`CASE
    WHEN ${employee}.end_date < ${today} THEN ${employee}.end_date
    WHEN ${employee}.hire_date > ${today} THEN (
      SELECT max(past.end_date) FROM past_employment past
      WHERE past.employee_id = ${employee}.id AND past.hire_date <= ${today}
      HAVING max(past.end_date) < ${today})
    END`;
}

/** Also true of a starter before their first day. */
export function stillEmployed(employee: Sql, office: Sql, now: Date): Sql {
  return sql`(${leftOn(employee, office, now)} IS NULL)`;
}

/** Whether `account` was given a role that has the permission. */
export function isGiven(permission: string): Sql {
  return sql`(account.roles || account.provider_roles) && ${rolesWith(permission)}::text[]`;
}

/** Whether some `account` that can sign in meets the condition. */
export function someUser(condition: Sql, now: Date): Sql {
  return sql`EXISTS (
    SELECT FROM app_user account
    LEFT JOIN employee holder ON holder.id = account.employee_id LEFT JOIN office seat ON seat.id = holder.office_id
    WHERE ${canSignIn(sql`holder`, sql`seat`, now)} AND ${condition})`;
}

function canSignIn(employee: Sql, office: Sql, now: Date): Sql {
  return sql`NOT account.disabled AND nullif(${leftOn(employee, office, now)}, account.ignored_end_date) IS NULL`;
}

/** The users who may sign in: not disabled, and not linked to an employee who has left. Nothing is cached. */
@Injectable()
export class UserDirectory implements Directory, InlineLookup<UserJson> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async byId(id: string): Promise<DirectoryUser | undefined> {
    return isUUID(id) ? (await this.find(sql`account.id = ${id}`))[0] : undefined;
  }

  async byName(name: string): Promise<DirectoryUser | undefined> {
    return (await this.find(sql`account.name = ${name}`))[0];
  }

  async byEmployee(employeeId: string | null): Promise<DirectoryUser | undefined> {
    return (await this.find(sql`account.employee_id = ${employeeId}`))[0];
  }

  async withPermission(permission: string): Promise<DirectoryUser[]> {
    const isGranted = rolesWith(permission).every((role) => grantableRoles.includes(role));
    const likely = await this.find(isGranted ? isGiven(permission) : sql`true`, sql`ORDER BY account.name`);
    return likely.filter(({ permissions }) => permissions.has(permission));
  }

  search(text: string, limit: number): Promise<DirectoryUser[]> {
    const names = [sql`account.name`, sql`coalesce(employee.name, account.display_name)`];
    const matches = sql.or(...names.map((name) => containsText(name, text)));
    return this.find(matches, sql`ORDER BY account.display_name LIMIT ${limit}`);
  }

  async displayNames(names: readonly string[]): Promise<Map<string, string>> {
    const rows = await this.unit.read<{ name: string; shown: string }>(sql`
      SELECT account.name, coalesce(employee.name, account.display_name) AS shown
      FROM app_user AS account LEFT JOIN employee ON employee.id = account.employee_id
      WHERE account.name = ANY (${names})`);
    return new Map(rows.map(({ name, shown }) => [name, shown]));
  }

  select(userId: Sql): Sql {
    return this.selectWhere(sql`account.id = ${userId}::uuid`);
  }

  read({
    roles,
    offices,
    employed,
    hasReports,
    employeeId,
    unmatched,
    groupsWithheld,
    ...user
  }: UserJson): DirectoryUser {
    const fromRecord = employeeId && employed ? ['employee', ...(hasReports ? ['manager'] : [])] : [];
    return {
      ...user,
      permissions: permissionsOf([...roles, ...fromRecord], { limited: offices !== undefined }),
      attributes: { employeeId, offices, unmatched, groupsWithheld },
    };
  }

  private async find(condition: Sql, order = sql``): Promise<DirectoryUser[]> {
    const rows = await this.unit.read<{ json: UserJson }>(
      prepared(sql`${this.selectWhere(condition)} ${order}`),
    );
    return rows.map(({ json }) => this.read(json));
  }

  private selectWhere(condition: Sql): Sql {
    const now = this.clock.now();
    const employed = stillEmployed(sql`employee`, sql`office`, now);
    return sql`
      SELECT json_strip_nulls(json_build_object(
        'id', account.id, 'name', account.name, 'displayName', coalesce(employee.name, account.display_name),
        'email', coalesce(employee.email, account.email), 'locale', account.locale, 'timeZone', office.time_zone,
        'employeeId', employee.id, 'unmatched', account.unmatched, 'roles', account.roles || account.provider_roles,
        'groupsWithheld', nullif(account.groups_withheld, false)::text, 'employed', ${employed},
        'offices', nullif(array_to_string(account.offices, ','), ''),
        'hasReports', EXISTS (
          SELECT FROM employee AS report
          WHERE report.manager_id = employee.id AND ${stillEmployed(sql`report`, sql`office`, now)})
      )) AS json
      FROM app_user AS account
      LEFT JOIN employee ON employee.id = account.employee_id
      LEFT JOIN office ON office.id = employee.office_id
      WHERE ${condition} AND ${canSignIn(sql`employee`, sql`office`, now)}`;
  }
}
