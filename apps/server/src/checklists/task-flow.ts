import { type Columns, type RowRule, type Sql, sql } from 'keelson/core';
import { type DeciderRule, workflow } from 'keelson/workflow';
import { employeeIdOf } from '../leave/access.js';
import { canFor } from '../people/reach.js';
import { someUser } from '../users/user-directory.js';
import type { ChecklistTask } from './checklist-task.entity.js';
import { DO_TASKS, MANAGE_CHECKLISTS } from './permissions.js';

/** A last day can be years ahead, and its tasks would sit in inboxes all that time. */
const NOTICE_DAYS = 60;

/** The employee who has to do it. Null for HR. */
const ownerOf = (row: Columns<ChecklistTask>): Sql => sql`CASE ${row.owner}
  WHEN 'colleague' THEN ${row.colleagueId}
  WHEN 'employee' THEN ${row.employeeId}
  WHEN 'manager' THEN (SELECT manager_id FROM employee subject WHERE subject.id = ${row.employeeId}) END`;

const isOwner: RowRule<ChecklistTask> = (row, actor) => sql`${ownerOf(row)} = ${employeeIdOf(actor)}`;

export const isHr: RowRule<ChecklistTask> = (row, actor) => canFor(row.employeeId, actor, MANAGE_CHECKLISTS);

/** A last day that was withdrawn is on the person's record no longer, so its tasks must not tell of it. */
const stillStands = (
  row: Columns<ChecklistTask>,
): Sql => sql`(${row.state} = 'open' OR ${row.state} <> 'cancelled' AND (
  ${row.kind} = 'joiner' OR ${row.eventDate} IN (
    SELECT subject.end_date FROM employee subject WHERE subject.id = ${row.employeeId}
    UNION ALL SELECT past.end_date FROM past_employment past WHERE past.employee_id = ${row.employeeId})))`;

export const ownerOrHr: RowRule<ChecklistTask> = (row, actor) => {
  const hr = isHr(row, actor);
  return hr === true || sql.or(hr, sql.and(isOwner(row, actor), stillStands(row)));
};

/** HR stands in for an owner who cannot sign in. A joiner has until the due date to do so. */
const assignee: DeciderRule<ChecklistTask> = (row, actor, { now }) => {
  const hasNobody = sql`NOT ${someUser(sql`account.employee_id = ${ownerOf(row)}`, now)}
    AND (${row.owner} <> 'employee' OR ${row.dueDate} <= ${now.toISOString().slice(0, 10)})`;
  return sql.or(isOwner(row, actor), sql.and(isHr(row, actor), hasNobody));
};

export const taskFlow = workflow(['open', 'done', 'skipped', 'cancelled'])
  .of<ChecklistTask>()
  .transition('complete', {
    from: 'open',
    to: 'done',
    permission: DO_TASKS,
    assignee,
    alsoBy: isHr,
    task: { due: 'dueDate', noticeDays: NOTICE_DAYS },
  })
  .transition('skip', { from: 'open', to: 'skipped', declines: 'complete' })
  .transition('reopen', { from: ['done', 'skipped'], to: 'open', permission: DO_TASKS })
  .transition('cancel', { from: 'open', to: 'cancelled', system: true });
