import { type Columns, type RowRule, type Sql, sql } from 'keelson/core';
import { isHr, isManagerOf } from '../access.js';
import type { LeaveRequest } from './leave-request.entity.js';

// A request must never wait for a step that nobody can give, so these ask who can still sign in.

type Row = Columns<LeaveRequest>;

/** Whether some `account` that can sign in meets the condition. */
const someUser = (condition: Sql): Sql => sql`EXISTS (
  SELECT FROM app_user account LEFT JOIN employee holder ON holder.id = account.employee_id
  WHERE NOT account.disabled AND (holder.end_date IS NULL OR holder.end_date >= current_date) AND ${condition})`;

const managerOf = (row: Row): Sql =>
  sql`(SELECT manager_id FROM employee asker WHERE asker.id = ${row.employeeId})`;

const someoneInHr = (row: Row, condition: Sql): Sql =>
  someUser(sql`'hr' = ANY(account.roles || account.provider_roles)
    AND account.employee_id IS DISTINCT FROM ${row.employeeId} AND ${condition}`);

const typeAsksForHr = (row: Row): Sql => sql`EXISTS (
  SELECT FROM leave_type rules
  WHERE rules.code = ${row.typeCode} AND (rules.approval = 'manager_then_hr' OR ${row.days} > rules.hr_above_days))`;

export const hasActiveManager = (row: Row): Sql => someUser(sql`account.employee_id = ${managerOf(row)}`);

/** HR decides in place of a missing manager, or after them if anyone in HR is neither the person nor the manager. */
export const needsHr = (row: Row): Sql =>
  sql.or(
    sql`NOT ${hasActiveManager(row)}`,
    sql.and(
      typeAsksForHr(row),
      someoneInHr(row, sql`account.employee_id IS DISTINCT FROM ${managerOf(row)}`),
    ),
  );

export const managerOrHr: RowRule<LeaveRequest> = (row, actor) =>
  isHr(actor) || isManagerOf(row.employeeId, actor);

/** HR can stand in for the manager, unless that would leave nobody else for HR's own step. */
export const givesManagerStep: RowRule<LeaveRequest> = (row, actor) =>
  sql.or(
    isManagerOf(row.employeeId, actor),
    isHr(actor) &&
      sql.or(sql`NOT ${typeAsksForHr(row)}`, someoneInHr(row, sql`account.id::text <> ${actor.id}`)),
  );
