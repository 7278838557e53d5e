import { mayExceed, Money, sql } from 'keelson/core';
import { workflow } from 'keelson/workflow';
import type { Claim } from './claim.entity.js';

const limit = Money.of('1000.00', 'EUR');

export const claimFlow = workflow(['draft', 'submitted', 'approved', 'rejected', 'paid'])
  .of<Claim>()
  .transition('submit', { from: 'draft', to: 'submitted', permission: 'claim.submit' })
  .transition('approve', {
    from: 'submitted',
    to: 'approved',
    permission: 'claim.approve',
    notBy: ['submitter'],
    steps: [
      { name: 'manager', assignee: (claim, me) => sql`${claim.manager} = ${me.id}` },
      { name: 'finance', permission: 'claim.pay', when: (claim) => mayExceed(claim.amount, limit) },
    ],
  })
  .transition('reject', { from: 'submitted', to: 'rejected', declines: 'approve', comment: 'required' })
  .transition('pay', { from: 'approved', to: 'paid', system: true });
