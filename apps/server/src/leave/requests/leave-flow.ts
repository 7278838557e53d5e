import { type Columns, type RowRule, type Sql, sql } from 'keelson/core';
import { workflow } from 'keelson/workflow';
import { z } from 'zod';
import { isHr, isManagerOf, isSelf } from '../access.js';
import { MANAGE_LEAVE } from '../permissions.js';
import type { LeaveRequest } from './leave-request.entity.js';
import { open, states } from './states.js';

type Row = Columns<LeaveRequest>;

const ownRequest: RowRule<LeaveRequest> = (row, actor) => isSelf(row.employeeId, actor);
export const ownOrHr: RowRule<LeaveRequest> = (row, actor) => isHr(actor) || isSelf(row.employeeId, actor);
const managerOrHr: RowRule<LeaveRequest> = (row, actor) => isHr(actor) || isManagerOf(row.employeeId, actor);

/**
 * A manager who has left, or who cannot sign in, would hold the request up for ever. `OFFSET 0` keeps this a look-up
 * for each request: PostgreSQL would otherwise work it out for the whole staff.
 */
const hasActiveManager = (row: Row): Sql => sql`EXISTS (
  SELECT FROM employee person
  JOIN employee boss ON boss.id = person.manager_id AND (boss.end_date IS NULL OR boss.end_date >= current_date)
  JOIN app_user account ON account.employee_id = boss.id AND NOT account.disabled
  WHERE person.id = ${row.employeeId}
  OFFSET 0)`;

const needsHr = (row: Row): Sql => sql`NOT ${hasActiveManager(row)} OR EXISTS (
  SELECT FROM leave_type rules
  WHERE rules.code = ${row.typeCode} AND (rules.approval = 'manager_then_hr' OR ${row.days} > rules.hr_above_days))`;

const request = { permission: 'leave_request.request', by: ownOrHr };
const decision = {
  permission: 'leave_request.approve',
  assignee: managerOrHr,
  notBy: ['submitter', ownRequest],
} as const;
const refusal = { declines: 'approve' } as const;

const overdraft = {
  input: z.object({ overdraftReason: z.string().trim().max(500).optional() }),
  inputPermissions: { overdraftReason: MANAGE_LEAVE },
};
const shorterPeriod = z.object({
  startDate: z.iso.date().optional(),
  startsAtNoon: z.boolean().optional(),
  endDate: z.iso.date().optional(),
  endsAtNoon: z.boolean().optional(),
});

export const leaveFlow = workflow(states)
  .of<LeaveRequest>()
  .transition('submit', { from: 'draft', to: 'submitted', ...request, ...overdraft })
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    ...decision,
    ...overdraft,
    steps: [
      { name: 'manager', when: hasActiveManager },
      { name: 'hr', permission: MANAGE_LEAVE, when: needsHr },
    ],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', ...refusal })
  .transition('withdraw', { from: 'submitted', to: 'withdrawn', ...request })

  .transition('shorten', { from: 'approved', to: 'shorten_requested', ...request, input: shorterPeriod })
  .transition('approve', { from: 'shorten_requested', to: 'approved', ...decision })
  .transition('cancel', { from: 'approved', to: 'cancel_requested', ...request })
  .transition('approve', { from: 'cancel_requested', to: 'cancelled', ...decision })
  .transition('reject', { from: ['shorten_requested', 'cancel_requested'], to: 'approved', ...refusal })
  .transition('withdraw', { from: ['shorten_requested', 'cancel_requested'], to: 'approved', ...request })

  // Sickness needs no approval, to begin or to end.
  .transition('report', { from: ['submitted', 'approved'], to: 'reported', system: true })
  .transition('cancel', { from: 'reported', to: 'cancelled', ...request })

  .transition('import', { from: 'draft', to: 'approved', system: true })
  .transition('lapse', { from: open, to: 'cancelled', system: true });
