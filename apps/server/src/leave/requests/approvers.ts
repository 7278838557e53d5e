import { type Columns, type Sql, sql } from 'keelson/core';
import type { Condition, DeciderRule, RuleContext } from 'keelson/workflow';
import { orElse } from '../../people/reach.js';
import { someUser } from '../../users/user-directory.js';
import { accountIsHrOf, isHrOf, isManagerOf } from '../access.js';
import type { LeaveRequest } from './leave-request.entity.js';

type Row = Columns<LeaveRequest>;

/** Whether some `account` meets the condition, can sign in, and is neither the person nor the submitter. */
const someoneElse = (row: Row, { now, submitter }: RuleContext, condition: Sql): Sql =>
  someUser(
    sql`${condition} AND account.employee_id IS DISTINCT FROM ${row.employeeId}
      AND account.id::text IS DISTINCT FROM ${submitter}`,
    now,
  );

const managerOf = (row: Row): Sql =>
  sql`(SELECT manager_id FROM employee asker WHERE asker.id = ${row.employeeId})`;

const typeAsksForHr = (row: Row): Sql => sql`EXISTS (
  SELECT FROM leave_type rules WHERE rules.code = ${row.typeCode}
    AND (rules.approval = 'manager_then_hr' OR greatest(${row.days}, ${row.spellDays}) > rules.hr_above_days))`;

/** Sickness is for HR to decide. It goes to the manager only if the person is alone in HR. */
const isForManager: Condition<LeaveRequest> = (row, { now }) =>
  sql`NOT (${row.sickness} AND ${someUser(sql`${accountIsHrOf(row.employeeId)} AND account.employee_id IS DISTINCT FROM ${row.employeeId}`, now)})`;

export const needsManager: Condition<LeaveRequest> = (row, context) =>
  sql.and(
    isForManager(row, context),
    someoneElse(row, context, sql`account.employee_id = ${managerOf(row)}`),
  );

/**
 * HR decides in place of a missing manager, or after them if someone in HR is free to. A request that has been
 * passed on to HR stays there, even if a recount makes it shorter.
 */
export const needsHr: Condition<LeaveRequest> = (row, context) =>
  sql.or(
    sql`NOT ${needsManager(row, context)}`,
    sql.and(
      sql.or(typeAsksForHr(row), context.partlyApproved),
      someoneElse(
        row,
        context,
        sql`${accountIsHrOf(row.employeeId)} AND account.employee_id IS DISTINCT FROM ${managerOf(row)}`,
      ),
    ),
  );

export const theirHr: DeciderRule<LeaveRequest> = (row, actor) => isHrOf(row.employeeId, actor);

export const managerOrHr: DeciderRule<LeaveRequest> = (row, actor, context) => {
  const isManager = isManagerOf(row.employeeId, actor);
  return orElse(isHrOf(row.employeeId, actor), isManager && sql.and(isManager, isForManager(row, context)));
};
