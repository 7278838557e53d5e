import { can, type RowRule, sql } from 'keelson/core';
import { workflow } from 'keelson/workflow';
import { MANAGE_LEAVE } from '../leave/permissions.js';
import { isOwnRecord } from '../people/own-record.js';
import type { ChangeRequest } from './change-request.entity.js';
import { isRequestInReach } from './deciders.js';
import { APPROVE_CHANGE, REQUEST_CHANGE } from './permissions.js';

export const isRequester: RowRule<ChangeRequest> = (row, actor) =>
  sql`${row.requestedById}::text = ${actor.id}`;

/** The person whom it is about, and whoever it would make their manager. */
const isConcerned: RowRule<ChangeRequest> = (row, actor) =>
  sql`(${isOwnRecord(row.employeeId, actor)} OR ${isOwnRecord(sql`(${row.values} ->> 'manager')::uuid`, actor)}) IS TRUE`;

export const isApprover: RowRule<ChangeRequest> = (row, actor) =>
  can(actor, APPROVE_CHANGE) &&
  sql.and(
    can(actor, MANAGE_LEAVE) || row.needsAdmin,
    isRequestInReach(row, actor),
    sql`NOT (${isConcerned(row, actor)})`,
  );

const byRequester = { permission: REQUEST_CHANGE, by: isRequester };

export const changeFlow = workflow(['draft', 'submitted', 'approved', 'rejected', 'withdrawn', 'discarded'])
  .of<ChangeRequest>()
  .transition('submit', { from: 'draft', to: 'submitted', ...byRequester })
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    permission: APPROVE_CHANGE,
    assignee: isApprover,
    notBy: [isRequester, isConcerned],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', declines: 'approve', comment: 'required' })
  .transition('withdraw', { from: 'submitted', to: 'withdrawn', ...byRequester })
  // A state of its own, since approvers must not see what was never submitted.
  .transition('withdraw', { from: 'draft', to: 'discarded', ...byRequester });
