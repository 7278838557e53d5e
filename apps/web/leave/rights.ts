import type { Meta, RecordJson, RelationJson } from '#api/core';
import type { LeaveMeta } from '#api/leave';
import type { SaveReviewProps } from '#ui';

// These only decide what to offer. The server checks each call.

export function ownEmployeeId({ modules }: Meta): string | null {
  return (modules.leave as LeaveMeta).employeeId;
}

export function managesLeave({ user }: Meta): boolean {
  return user.permissions.includes('leave.manage');
}

/** HR's powers stop at their own record, and at a report in an office that they do not act for. */
export function isHrFor(employee: RecordJson, meta: Meta): boolean {
  return managesLeave(meta) && employee._can.update && employee.id !== ownEmployeeId(meta);
}

export function seesBalanceOf(employee: RecordJson, meta: Meta): boolean {
  const self = ownEmployeeId(meta);
  return managesLeave(meta) || employee.id === self || (employee.manager as RelationJson | null)?.id === self;
}

const countedFrom: Record<string, string[] | undefined> = {
  employees: ['office', 'policy', 'workWeek', 'hireDate', 'endDate'],
  offices: ['policy', 'workWeek'],
};

export function affectsLeave({ resource: { name }, record, values }: SaveReviewProps): boolean {
  if (['holidays', 'entitlement-overrides', 'opening-balances'].includes(name)) return true;
  if (!record || !values) return false;
  return name === 'leave-policies' || (countedFrom[name]?.some((field) => field in values) ?? false);
}
