import { Injectable } from '@nestjs/common';
import { type Call, type DirectoryUser, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { UserDirectory } from '../../users/user-directory.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { leaveFlow } from '../requests/leave-flow.js';

export interface Recipient {
  readonly email?: string | null;
  readonly locale?: string;
}

export interface Person extends Recipient {
  readonly id: string;
  readonly name: string;
  readonly managerId: string | null;
}

@Injectable()
export class Recipients {
  private readonly hrByCall = new WeakMap<Call, Promise<DirectoryUser[]>>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly directory: UserDirectory,
    private readonly workflows: Workflows,
  ) {}

  /** An employee, with the address and language of their user where they have one. */
  async person(employeeId: string | null): Promise<Person | undefined> {
    const [person] = await this.unit.query<Person>(
      sql`SELECT id, name, email, manager_id AS "managerId" FROM employee WHERE id = ${employeeId}`,
    );
    if (!person) return undefined;
    const user = await this.directory.byEmployee(person.id);
    return { ...person, email: user?.email ?? person.email, locale: user?.locale };
  }

  /** Whom to ask. HR may decide anything, but hears of a request only when no manager or delegate can. */
  async approvers(requestId: string, managerId: string | null): Promise<DirectoryUser[]> {
    const isHr = ({ permissions }: DirectoryUser): boolean => permissions.has(MANAGE_LEAVE);
    const isManager = ({ attributes }: DirectoryUser): boolean => attributes?.employeeId === managerId;
    const manager = await this.directory.byEmployee(managerId);
    const among = [...(await this.hr()), ...(manager && !isHr(manager) ? [manager] : [])];
    const all = await this.workflows.approvers(leaveFlow, requestId, { among });
    const nearest = all.filter((user) => !isHr(user) || isManager(user));
    return nearest.length > 0 ? nearest : all;
  }

  /** Read once for a call, since a job asks for hundreds of people. */
  private hr(): Promise<DirectoryUser[]> {
    const { call } = this.unit;
    const users = this.hrByCall.get(call) ?? this.directory.withPermission(MANAGE_LEAVE);
    this.hrByCall.set(call, users);
    return users;
  }
}
