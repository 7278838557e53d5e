import { type ResourceDeclaration, sql } from 'keelson/core';
import { isManagerOf, isSelf } from '../leave/access.js';
import { MANAGE_LEAVE } from '../leave/permissions.js';
import { Case } from './case.entity.js';
import { Employee } from './employee.entity.js';
import { Office } from './office.entity.js';
import { isOwnRecord } from './own-record.js';
import { canFor, inReach, officeInReach, orElse } from './reach.js';
import { selfService } from './self-service.js';
import { EmploymentTerm } from './terms/employment-term.entity.js';
import { termFields } from './terms/history.js';
import { employeeOn, officeOn, seesPlannedTerms } from './terms/values-on.js';

export const employees: ResourceDeclaration<Employee> = {
  entity: Employee,
  path: 'employees',
  scope: (row, actor) => {
    const self = actor.attributes?.employeeId;
    return orElse(
      canFor(row.id, actor, 'employee.read_all'),
      sql`${row.id} = ${self} OR ${row.managerId} = ${self}`,
    );
  },
  editable: (row, actor) => inReach(row.id, actor),
  unmaskable: (row, actor) => inReach(row.id, actor),
  visible: {
    documents: {
      when: (row, actor) => canFor(row.id, actor, 'employee.documents'),
      shared: (row, actor) => isSelf(row.id, actor),
    },
  },
  label: 'name',
  distinguishBy: ['staffNumber', 'department'],
  lookupBy: ['staffNumber', 'email', 'name'],
  searchIndex: true,
  import: {
    key: 'staffNumber',
    rowLimit: 50_000,
    derived: {
      leave_entry: (entry) => sql`${entry}.kind <> 'adjustment'`,
      leave_request: (request) => sql`${request}.shutdown_id IS NOT NULL`,
      expiry_notice: true,
      employment_term: (term) => sql`${term}.effective_on IS NULL OR cardinality(${term}.changed) = 0`,
    },
  },
  menu: { icon: 'users', order: 100 },
  dated: { fields: termFields, on: employeeOn },
  ...selfService,
};

/** Terms are written by saving the employee. As a resource, they are masked, revealed and logged like the employee. */
export const employmentTerms: ResourceDeclaration<EmploymentTerm> = {
  entity: EmploymentTerm,
  path: 'employment-terms',
  permissions: { read: 'employee.read', create: false, update: false, export: false, delete: MANAGE_LEAVE },
  scope: (row, actor) =>
    orElse(
      seesPlannedTerms(row.employeeId, actor),
      sql.and(
        sql`cardinality(${row.changed}) > 0 AND NOT ${row.planned}`,
        sql.or(isSelf(row.employeeId, actor), isManagerOf(row.employeeId, actor)),
      ),
    ),
  unmaskable: (row, actor) => inReach(row.employeeId, actor),
  deletable: (row, actor) =>
    sql.and(
      sql`${row.effectiveOn} IS NOT NULL AND NOT ${isOwnRecord(row.employeeId, actor)}`,
      inReach(row.employeeId, actor),
    ),
  label: (row) => sql`(SELECT name FROM employee named WHERE named.id = ${row.employeeId})`,
  revealable: { salary: (row, actor) => sql.and(isSelf(row.employeeId, actor), sql`NOT ${row.planned}`) },
  sort: '-effectiveOn',
  menu: false,
  related: false,
};

export const cases: ResourceDeclaration<Case> = {
  entity: Case,
  path: 'cases',
  scope: (row, actor) =>
    sql.and(inReach(row.employeeId, actor), sql`NOT ${isOwnRecord(row.employeeId, actor)}`),
  asksReason: true,
  menu: { icon: 'briefcase', order: 110 },
};

export const offices: ResourceDeclaration<Office> = {
  entity: Office,
  path: 'offices',
  pickable: () => true,
  menu: { section: 'set_up', icon: 'building', order: 152, permission: 'office.update' },
  editable: (row, actor) => officeInReach(row.id, actor),
  dated: { fields: ['policy', 'workWeek'], on: officeOn },
};
