import { Module } from '@nestjs/common';
import { Catalog, contribute, MenuEntry, type ResourceDeclaration, type RowRule, sql } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Links } from '../leave/links.js';
import { OfficeDates } from '../people/office-dates.js';
import { Approvals } from './approvals.js';
import { isApprover, isRequester } from './change-flow.js';
import { ChangeMail } from './change-mail.js';
import { ChangeRequest, maskedFields } from './change-request.entity.js';
import { ChangeRequestsDemo } from './change-requests.demo.js';
import { ChangeRequests } from './change-requests.js';
import { EscalateChangeRequests } from './escalate.job.js';
import { changeRequestMessages } from './messages.js';
import { BROWSE_CHANGES, OPEN_PROFILE } from './permissions.js';
import { ProposalsController } from './proposals.controller.js';
import { Proposals } from './proposals.js';
import { Editors } from './rules/editors.js';
import { EmployeeHolds } from './rules/employee-holds.js';
import { leaveHolds } from './rules/leave-holds.js';
import { UndoneHolds } from './rules/undone-holds.js';
import { Summaries } from './summaries.js';

const scope: RowRule<ChangeRequest> = (row, actor) =>
  sql.or(
    isRequester(row, actor),
    sql.and(isApprover(row, actor), sql`${row.state} NOT IN ('draft', 'discarded')`),
  );

/** An approver has to see what they approve, even an admin, but no longer than that takes. */
const whileWaiting: RowRule<ChangeRequest> = (row, actor) =>
  sql.and(scope(row, actor), sql`${row.state} IN ('draft', 'submitted')`);

const changeRequests: ResourceDeclaration<ChangeRequest> = {
  entity: ChangeRequest,
  path: 'change-requests',
  // A request comes from a save that has to wait or from `ProposalsController`, and is withdrawn rather than edited.
  permissions: { create: false, update: false, delete: false, export: false },
  scope,
  revealable: Object.fromEntries(maskedFields.map((field) => [field, whileWaiting])),
  label: (row) => sql`(SELECT name FROM employee named WHERE named.id = ${row.employeeId})`,
  sort: '-requestedAt',
  menu: { icon: 'history', order: 105, permission: BROWSE_CHANGES },
};

@Module({
  imports: [ResourcesModule.forFeature(changeRequests)],
  controllers: [ProposalsController],
  providers: [
    ...[Proposals, ChangeMail, Links, ChangeRequestsDemo],
    ...[ChangeRequests, Summaries, Approvals, EscalateChangeRequests],
    ...[Editors, OfficeDates, EmployeeHolds, UndoneHolds, ...leaveHolds],
    contribute(Catalog, changeRequestMessages),
    contribute(MenuEntry, {
      name: 'my_profile',
      path: '/profile',
      section: 'work',
      icon: 'user',
      order: 19,
      permission: OPEN_PROFILE,
    }),
  ],
})
export class ChangeRequestsModule {}
