import { type MenuEntry, type ResourceDeclaration, type Sql, sql } from 'keelson/core';
import { inReach, officeInReach, orElse } from '../people/reach.js';
import { knowsRequest } from './access.js';
import { Holiday } from './holidays/holiday.entity.js';
import { OpeningBalance } from './ledger/opening-balance.entity.js';
import { MANAGE_LEAVE } from './permissions.js';
import { EntitlementOverride } from './policies/entitlement-override.entity.js';
import { LeavePolicy } from './policies/leave-policy.entity.js';
import { LeaveType } from './policies/leave-type.entity.js';
import { AWAY } from './policies/leave-type.rules.js';
import { isUsedOnlyInReach } from './policies/policy-reach.js';
import { ownOrHr } from './requests/leave-flow.js';
import { leaveImport } from './requests/leave-import.js';
import { LeaveRequest } from './requests/leave-request.entity.js';

const nameOf = (employeeId: Sql): Sql =>
  sql`(SELECT name FROM employee named WHERE named.id = ${employeeId})`;
const forHr = (order: number, icon: string, section = 'set_up'): ResourceDeclaration['menu'] => {
  return { section, icon, order, permission: MANAGE_LEAVE };
};

export const leaveRequests: ResourceDeclaration<LeaveRequest> = {
  entity: LeaveRequest,
  path: 'leave-requests',
  // Colleagues are outside it: a request's state and history would give its type away. They have the calendar.
  scope: (row, actor) =>
    orElse(ownOrHr(row, actor), sql.and(knowsRequest(row, actor), sql`${row.state} <> 'draft'`)),
  // For those who see a request from outside the scope: delegates, and readers of the audit trail.
  visible: {
    type: { when: knowsRequest, otherwise: AWAY },
    note: { when: knowsRequest },
    overdraftReason: { when: knowsRequest },
    spellDays: { when: knowsRequest },
    certificateReceived: { when: knowsRequest },
    payEndsOn: { when: knowsRequest },
    shutdown: { when: knowsRequest },
    // A certificate can name the illness, which is not for a manager to know.
    certificates: {
      when: (row, actor) => sql.and(row.sickness, ownOrHr(row, actor)),
    },
  },
  editable: (row, actor) => sql.and(ownOrHr(row, actor), sql`${row.state} IN ('draft', 'reported')`),
  deletable: (row, actor) => sql.and(ownOrHr(row, actor), sql`${row.state} = 'draft'`),
  label: (row, language) =>
    sql`${nameOf(row.employeeId)} || ', ' || to_char(${row.startDate}, ${language === 'en' ? 'FMDD Mon YYYY' : 'DD.MM.YYYY'})`,
  sort: '-startDate',
  import: leaveImport,
  menu: forHr(150, 'list', 'leave'),
};

export const holidays: ResourceDeclaration<Holiday> = {
  entity: Holiday,
  path: 'holidays',
  editable: (row, actor) => officeInReach(row.officeId, actor),
  label: 'name',
  sort: 'date',
  import: { key: ['office', 'date'] },
  menu: forHr(153, 'calendar-event'),
};

export const leaveTypes: ResourceDeclaration<LeaveType> = {
  entity: LeaveType,
  path: 'leave-types',
  pickable: (row) => sql`${row.active}`,
  label: (row, language) => (language === 'tr' ? sql`coalesce(${row.nameTr}, ${row.name})` : row.name),
  lookupBy: ['code', 'name', 'nameTr'],
  sort: 'code',
  menu: forHr(154, 'folder'),
};

export const leavePolicies: ResourceDeclaration<LeavePolicy> = {
  entity: LeavePolicy,
  path: 'leave-policies',
  editable: (row, actor) => isUsedOnlyInReach(row.id, actor),
  pickable: () => true,
  menu: forHr(155, 'book'),
};

export const entitlementOverrides: ResourceDeclaration<EntitlementOverride> = {
  entity: EntitlementOverride,
  path: 'entitlement-overrides',
  scope: (row, actor) => inReach(row.employeeId, actor),
  label: (row) => sql`${nameOf(row.employeeId)} || ', ' || ${row.firstYear}`,
  sort: '-firstYear',
  import: { key: ['employee', 'firstYear'] },
  menu: forHr(156, 'user-cog'),
};

export const openingBalances: ResourceDeclaration<OpeningBalance> = {
  entity: OpeningBalance,
  path: 'opening-balances',
  scope: (row, actor) => inReach(row.employeeId, actor),
  label: (row) => nameOf(row.employeeId),
  sort: 'employee',
  import: { key: 'employee' },
  menu: forHr(157, 'history'),
};

const forEveryone = { section: 'work', permission: 'leave_request.request' };
const reports = { section: 'leave', permission: MANAGE_LEAVE };

export const leavePages: MenuEntry[] = [
  { name: 'my_leave', path: '/leave', icon: 'beach', order: 20, ...forEveryone },
  { name: 'team_calendar', path: '/calendar', icon: 'calendar', order: 21, ...forEveryone },
  { name: 'leave_balances', path: '/balances', icon: 'scale', order: 151, ...reports },
  { name: 'payroll_absences', path: '/absences', icon: 'receipt', order: 152, ...reports },
  { name: 'kept_days', path: '/kept-days', icon: 'clock', order: 152, ...reports },
];
