import { Module } from '@nestjs/common';
import { Catalog, contribute, type ResourceDeclaration, type RowRule, sql } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { Approvals } from './approvals.js';
import { isApprover, isRequester } from './change-flow.js';
import { ChangeRequest } from './change-request.entity.js';
import { ChangeRequests } from './change-requests.js';
import { EscalateChangeRequests } from './escalate.job.js';
import { changeRequestMessages } from './messages.js';
import { Editors } from './rules/editors.js';
import { EmployeeHolds } from './rules/employee-holds.js';
import { leaveHolds } from './rules/leave-holds.js';
import { UndoneHolds } from './rules/undone-holds.js';
import { Summaries } from './summaries.js';

const scope: RowRule<ChangeRequest> = (row, actor) => sql.or(isRequester(row, actor), isApprover(row, actor));

/** An approver has to see what they approve, even an admin, but no longer than that takes. */
const whileWaiting: RowRule<ChangeRequest> = (row, actor) =>
  sql.and(scope(row, actor), sql`${row.state} = 'submitted'`);

const changeRequests: ResourceDeclaration<ChangeRequest> = {
  entity: ChangeRequest,
  path: 'change-requests',
  // A request comes from a save that has to wait, and is withdrawn rather than edited.
  permissions: { create: false, update: false, delete: false, export: false },
  scope,
  revealable: { salary: whileWaiting, birthDate: whileWaiting },
  label: (row) => sql`(SELECT name FROM employee named WHERE named.id = ${row.employeeId})`,
  sort: '-requestedAt',
  menu: { icon: 'history', order: 105 },
};

@Module({
  imports: [ResourcesModule.forFeature(changeRequests)],
  providers: [
    ...[ChangeRequests, Summaries, Approvals, EscalateChangeRequests],
    ...[Editors, EmployeeHolds, UndoneHolds, ...leaveHolds],
    contribute(Catalog, changeRequestMessages),
  ],
})
export class ChangeRequestsModule {}
