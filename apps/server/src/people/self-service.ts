import type { ResourceDeclaration, RowRule } from 'keelson/core';
import { ChangeRequest } from '../change-requests/change-request.entity.js';
import { isSelf } from '../leave/access.js';
import type { Employee } from './employee.entity.js';
import { isOwnRecord } from './own-record.js';

type Field = keyof Employee;

/** What people change on their own record without asking anyone. */
const contactFields: readonly Field[] = ['phone', 'address', 'emergencyContact'];

/** What they may ask to have changed. Whoever finds an open session must not be able to redirect a salary. */
const identityFields: readonly Field[] = ['name', 'iban'];

export const ownFields: readonly string[] = [...contactFields, ...identityFields];

/** What nobody changes alone on their own record: it decides their pay, leave, approver, sign-in and warnings. */
export const approvedFields: readonly Field[] = [
  ...([
    'email',
    'manager',
    'office',
    'hireDate',
    'endDate',
    'probationEndDate',
    'policy',
    'workWeek',
    'salary',
    'birthDate',
  ] as const),
  ...identityFields,
  ...(['nationalId', 'privateEmail'] as const),
];

const isOwn: RowRule<Employee> = (row, actor) => isSelf(row.id, actor);

/** This also holds before a user is linked, when their address says whose record it is. */
const mayBeOwn: RowRule<Employee> = (row, actor) => isOwnRecord(row.id, actor);

const where = (rule: RowRule<Employee>, fields: readonly string[]): Record<string, RowRule<Employee>> =>
  Object.fromEntries(fields.map((field) => [field, rule]));

/** What a person may do with their own record. HR's notes stay hidden. */
export const selfService: Partial<ResourceDeclaration<Employee>> = {
  revealable: where(isOwn, ['birthDate', 'nationalId', 'privateEmail', 'iban', 'salary']),
  changeable: where(isOwn, ownFields),
  byApproval: { fields: where(mayBeOwn, approvedFields), reauth: identityFields, waitsIn: ChangeRequest },
};
