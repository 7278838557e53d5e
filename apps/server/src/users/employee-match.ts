import { Injectable } from '@nestjs/common';
import { Clock, sql, UnitOfWork } from 'keelson/core';
import { stillEmployed } from './user-directory.js';
import type { User } from './user.entity.js';

export type Match = Pick<User, 'employeeId' | 'unmatched'>;

/** Finds the one active employee whose work e-mail is the one that a provider has verified. */
@Injectable()
export class EmployeeMatch {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** `left` when only former employees have the address. */
  async find(email: string | undefined): Promise<Match | 'left'> {
    if (!email) return { employeeId: null, unmatched: 'no_verified_email' };
    // The collation "C" folds ASCII only: no look-alike letter passes for the real one, and I is i in Turkey too.
    const candidates = await this.unit.read<{ id: string; active: boolean; taken: boolean }>(sql`
      SELECT employee.id, ${stillEmployed(sql`employee`, sql`office`, this.clock.now())} AS active,
        EXISTS (SELECT FROM app_user WHERE employee_id = employee.id) AS taken
      FROM employee JOIN office ON office.id = employee.office_id
      WHERE lower(employee.email COLLATE "C") = lower(${email} COLLATE "C")`);
    const [employee, another] = candidates.filter(({ active }) => active);
    if (!employee) return candidates.length > 0 ? 'left' : { employeeId: null, unmatched: 'no_employee' };
    if (another) return { employeeId: null, unmatched: 'several_employees' };
    if (employee.taken) return { employeeId: null, unmatched: 'employee_taken' };
    return { employeeId: employee.id, unmatched: null };
  }
}
