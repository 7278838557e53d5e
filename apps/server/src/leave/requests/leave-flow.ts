import type { RowRule } from 'keelson/core';
import { workflow } from 'keelson/workflow';
import { z } from 'zod';
import { orElse } from '../../people/reach.js';
import { isHrOf, isSelf } from '../access.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { managerOrHr, needsHr, needsManager, theirHr } from './approvers.js';
import type { LeaveRequest } from './leave-request.entity.js';
import { states } from './states.js';

const ownRequest: RowRule<LeaveRequest> = (row, actor) => isSelf(row.employeeId, actor);
export const ownOrHr: RowRule<LeaveRequest> = (row, actor) =>
  orElse(isHrOf(row.employeeId, actor), isSelf(row.employeeId, actor));

const request = { permission: 'leave_request.request', by: ownOrHr };
const decision = {
  permission: 'leave_request.approve',
  assignee: managerOrHr,
  notBy: ['submitter', ownRequest],
} as const;
const refusal = { declines: 'approve', comment: 'required' } as const;
const unbook = {
  from: ['approved', 'shorten_requested', 'cancel_requested'],
  to: 'cancelled',
  system: true,
} as const;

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
const correctedPeriod = z.object({
  startDate: z.iso.date(),
  startsAtNoon: z.boolean(),
  endDate: z.iso.date().nullable(),
  endsAtNoon: z.boolean(),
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
      { name: 'manager', when: needsManager },
      { name: 'hr', permission: MANAGE_LEAVE, assignee: theirHr, when: needsHr },
    ],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', ...refusal })
  .transition('withdraw', { from: 'submitted', to: 'withdrawn', ...request })

  .transition('shorten', { from: 'approved', to: 'shorten_requested', ...request, input: shorterPeriod })
  .transition('approve', { from: 'shorten_requested', to: 'approved', ...decision })
  .transition('cancel', { from: ['approved', 'reported'], to: 'cancel_requested', ...request })
  .transition('approve', { from: 'cancel_requested', to: 'cancelled', ...decision })
  .transition('reject', { from: ['shorten_requested', 'cancel_requested'], to: 'approved', ...refusal })
  .transition('withdraw', { from: ['shorten_requested', 'cancel_requested'], to: 'approved', ...request })

  // Sickness takes effect at once. Only late or confirmed sickness waits for HR to be reported or changed.
  .transition('report', { from: ['submitted', 'approved'], to: 'reported', system: true })
  .transition('correct', {
    from: 'reported',
    to: 'correction_requested',
    system: true,
    input: correctedPeriod,
  })
  .transition('approve', { from: 'correction_requested', to: 'reported', ...decision, notBy: [ownRequest] })
  .transition('reject', { from: 'correction_requested', to: 'reported', ...refusal })
  .transition('withdraw', { from: 'correction_requested', to: 'reported', ...request })

  .transition('import', { from: 'draft', to: 'approved', system: true })
  .transition('book', { from: 'draft', to: 'approved', system: true })
  .transition('take_back', unbook)
  .transition('release', unbook);
