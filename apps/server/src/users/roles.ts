import { APPROVE_CHANGE, requestsChanges, servesThemselves } from '../change-requests/permissions.js';
import { managesChecklists, ownsTasks } from '../checklists/permissions.js';
import { approvesLeave, managesLeave, REMIND_APPROVERS, takesLeave } from '../leave/permissions.js';
import { READ_REPORTS } from '../reports/permissions.js';
import { runsPayroll } from '../payroll/permissions.js';

const editing = (model: string): string[] =>
  ['read', 'create', 'update', 'delete'].map((operation) => `${model}.${operation}`);

const revealing = (model: string, ...fields: string[]): string[] =>
  fields.map((field) => `${model}.${field}.unmask`);

const selling = ['company', 'contact', 'deal', 'activity']
  .flatMap((model) => [...editing(model), `${model}.export`])
  .concat('company.import', 'contact.import', 'tag.read', 'tag.create', 'tag.import', 'tag.export');

/** What each role may do. Which rows a permission reaches is up to each resource's scope. */
export const permissionsByRole = {
  employee: [
    // Their own record, and those of the people who report to them.
    'employee.read',
    'office.read',
    ...takesLeave,
    ...servesThemselves,
    ...ownsTasks,
    'privacy.read_own',
  ],
  manager: [
    // The same, should the role ever be held alone.
    'employee.read',
    READ_REPORTS,
    ...takesLeave,
    ...approvesLeave,
  ],
  hr: [
    ...editing('employee'),
    'employee.read_all',
    'employee.export',
    'employee.import',
    'employee.documents',
    READ_REPORTS,
    ...revealing(
      'employee',
      'birth_date',
      'national_id',
      'private_email',
      'iban',
      'salary',
      'notes',
      'custom',
    ),
    ...editing('case'),
    'case.export',
    'office.export',
    'leave_policy.export',
    'delegation.manage',
    'workflow.oversee',
    ...editing('office'),
    ...takesLeave,
    ...approvesLeave,
    ...managesLeave,
    ...managesChecklists,
    ...runsPayroll,
    ...requestsChanges,
    APPROVE_CHANGE,
  ],
  clerk: [
    'employee.read',
    'employee.read_all',
    'employee.create',
    'employee.update',
    'employee.export',
    READ_REPORTS,
    'office.read',
    'workflow.oversee',
    ...requestsChanges,
  ],
  sales: selling,
  'sales-lead': [
    ...selling,
    'crm.manage_all',
    // Renaming or deleting a tag changes everyone's records.
    'tag.update',
    'tag.delete',
    ...revealing('contact', 'email', 'phone', 'custom'),
    ...revealing('company', 'custom'),
    'workflow.oversee',
    'deal.approve',
    'deal.countersign',
  ],
  finance: ['company.read', 'tag.read', 'deal.read', 'deal.export', 'deal.countersign'],
  admin: [
    'employee.read',
    'employee.read_all',
    'employee.export',
    'employee.import',
    READ_REPORTS,
    'company.read',
    'company.export',
    'company.import',
    'tag.read',
    // A trigger fires only for records that its user can read.
    'deal.read',
    'crm.automate',
    // A new company needs an office before its employees can be imported.
    ...editing('office'),
    ...requestsChanges,
    APPROVE_CHANGE,
    'workflow.oversee',
    'custom_field.manage',
    'user.read',
    'user.update',
    'passkey.invite',
    'audit.read',
    'audit.export',
    'job.read',
    'job.manage',
    REMIND_APPROVERS,
    'script.read',
    'script.manage',
    'script.run',
    'script.call_http',
    'script.send_mail',
    'schedule.manage',
    'mail.read_all',
    'mail.manage',
    'metrics.read',
    'api.browse',
    'user.export',
  ],
  privacy: [
    'employee.read',
    'employee.read_all',
    'audit.read',
    'audit.export',
    'audit.read_values',
    'contact.read',
    'tag.read',
    'privacy.read',
    'privacy.export',
    'privacy.erase',
    'privacy.hold',
  ],
  // For the account whose token Prometheus holds.
  monitor: ['metrics.read'],
} satisfies Record<string, string[]>;

export type UserRole = keyof typeof permissionsByRole;

/** The roles that an admin or the provider gives. `employee` and `manager` follow from the employee's record. */
export const grantableRoles = Object.keys(permissionsByRole).filter(
  (role) => role !== 'employee' && role !== 'manager',
);

/** The roles that give any of the permissions. */
export function rolesWith(...permissions: string[]): string[] {
  return Object.entries<string[]>(permissionsByRole)
    .filter(([, given]) => permissions.some((permission) => given.includes(permission)))
    .map(([role]) => role);
}

/** All that a user who is limited to offices keeps of the roles that act on the whole company. It follows their scope. */
const keptWithLimit: Partial<Record<UserRole, readonly string[]>> = {
  admin: [
    'employee.read',
    'employee.read_all',
    'employee.export',
    'employee.import',
    'audit.read',
    'audit.export',
    READ_REPORTS,
    ...requestsChanges,
  ],
  privacy: ['employee.read', 'employee.read_all', 'audit.read', 'audit.export'],
};

/** What HR may do only without a limit, since it concerns every office. */
const companyWide: readonly string[] = [
  'office.create',
  'office.delete',
  'leave_type.create',
  'leave_type.update',
  'leave_type.delete',
  REMIND_APPROVERS,
];

function withLimit(role: UserRole): readonly string[] {
  return (
    keptWithLimit[role] ?? permissionsByRole[role].filter((permission) => !companyWide.includes(permission))
  );
}

const combinations = new Map<string, ReadonlySet<string>>();

/** A role that no longer exists gives nothing. `limited` is for a user who is limited to offices. */
export function permissionsOf(roles: readonly string[], { limited = false } = {}): ReadonlySet<string> {
  const known = (Object.keys(permissionsByRole) as UserRole[]).filter((role) => roles.includes(role));
  const key = [limited, ...known].join();
  const permissions =
    combinations.get(key) ??
    new Set(known.flatMap((role) => (limited ? withLimit(role) : permissionsByRole[role])));
  combinations.set(key, permissions);
  return permissions;
}
