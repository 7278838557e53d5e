import { sql } from 'keelson/core';
import { type Condition, workflow } from 'keelson/workflow';
import { isGiven, someUser } from '../../users/user-directory.js';
import { isOwner, isOwnerOrLead } from '../ownership.js';
import type { Deal } from './deal.entity.js';

/** Discounts, in percent, above which a deal needs one approver, and two. */
export const APPROVAL_ABOVE = 15;
export const SECOND_APPROVAL_ABOVE = 30;

const byOwner = { permission: 'deal.update', by: isOwnerOrLead };

/** Whether there is a sales lead who neither owns the deal nor submitted it. If not, the countersigner decides alone. */
const hasLead: Condition<Deal> = (deal, { now, submitter }) =>
  someUser(
    sql`${isGiven('deal.approve')} AND account.id <> ${deal.ownerId} AND account.id::text IS DISTINCT FROM ${submitter}`,
    now,
  );

export const dealFlow = workflow(['lead', 'proposal', 'needs_review', 'approved', 'won', 'lost'])
  .of<Deal>()
  .transition('propose', { ...byOwner, from: 'lead', to: 'proposal' })
  .transition('submit', {
    ...byOwner,
    from: 'proposal',
    to: 'needs_review',
    when: (deal) => sql`${deal.discount} > ${APPROVAL_ABOVE}`,
  })
  .transition('approve', {
    from: 'needs_review',
    to: 'approved',
    permission: 'deal.approve',
    notBy: ['submitter', isOwner],
    steps: [
      { name: 'lead', when: hasLead },
      {
        name: 'second',
        permission: 'deal.countersign',
        when: (deal, context) =>
          sql`${deal.discount} > ${SECOND_APPROVAL_ABOVE} OR NOT ${hasLead(deal, context)}`,
      },
    ],
  })
  .transition('reject', { from: 'needs_review', to: 'proposal', declines: 'approve', comment: 'required' })
  .transition('withdraw', { ...byOwner, from: 'needs_review', to: 'proposal' })
  .transition('win', {
    ...byOwner,
    from: 'proposal',
    to: 'won',
    when: (deal) => sql`${deal.discount} <= ${APPROVAL_ABOVE}`,
  })
  .transition('win', { ...byOwner, from: 'approved', to: 'won' })
  .transition('lose', { ...byOwner, from: ['lead', 'proposal', 'needs_review', 'approved'], to: 'lost' })
  .transition('reopen', { ...byOwner, from: 'lost', to: 'lead' })
  .transition('void', {
    from: ['needs_review', 'approved'],
    to: 'proposal',
    system: true,
    onChangeOf: ['amount', 'lines', 'discount', 'companyId'],
  });
