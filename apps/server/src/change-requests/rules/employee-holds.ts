import { type Change, type RecordRules, RulesFor } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { OfficeDates } from '../../people/office-dates.js';
import { termProperties } from '../../people/terms/history.js';
import type { Reason } from '../change-request.entity.js';
import { ChangeRequests } from '../change-requests.js';
import { type Editor, Editors } from './editors.js';

/** What decides a person's pay, leave, approver and sign-in. The birth date can raise an entitlement. */
const terms = [
  'email',
  'managerId',
  'officeId',
  'hireDate',
  'endDate',
  'probationEndDate',
  'policyId',
  'workWeek',
  'salary',
  'birthDate',
] as const;
type Term = (typeof terms)[number];

/** A new record cannot be saved without these. Its approver sees them beside the e-mail address that waits. */
const required: readonly Term[] = ['officeId', 'hireDate'];

/** Holds the changes to other people's records, and to new ones, from which the editor, or a fellow editor, could gain. */
@RulesFor(Employee)
export class EmployeeHolds implements RecordRules<Employee> {
  constructor(
    private readonly editors: Editors,
    private readonly requests: ChangeRequests,
    private readonly dates: OfficeDates,
  ) {}

  async hold(all: readonly Change<Employee>[]): Promise<void> {
    const changes = all.filter((change) => change.touches(...terms));
    const editors = changes.length > 0 ? await this.editors.find() : undefined;
    if (!editors) return;
    let isOnlyUser: boolean | undefined;
    for (const change of changes) {
      const waiting = whatWaits(change, editors.self, editors.all);
      if (!waiting[0]) continue;
      // Whoever sets the app up alone has nobody to ask.
      if (!change.before && (isOnlyUser ??= await this.editors.isOnlyUser())) continue;
      const properties = waiting.map(([property]) => property);
      const [, reason] = waiting[0];
      const isDated = properties.some((each) => Object.values<string>(termProperties).includes(each));
      const from = isDated && (await this.isFirstEntry(change, reason)) ? change.after.hireDate : undefined;
      this.requests.hold(Employee, change, { reason, from }, properties);
    }
  }

  /** A record's first terms hold from the start, however late they are approved. A file may be sent again that day. */
  private async isFirstEntry({ before }: Change<Employee>, reason: Reason): Promise<boolean> {
    return (
      !before ||
      (reason === 'own_sign_in' && before.enteredOn === (await this.dates.today())(before.officeId))
    );
  }
}

function whatWaits(change: Change<Employee>, self: Editor, editors: readonly Editor[]): [Term, Reason][] {
  const { before, values } = change;
  const hasAddress = ({ email }: Editor): boolean => email !== null && email === values.email?.toLowerCase();
  const isPerson = (id?: string | null) => (editor: Editor) => editor.employeeIds.includes(id ?? '');

  // The resource's `byApproval` holds the changes to one's own record.
  if (isPerson(before?.id)(self)) return [];
  if (hasAddress(self)) {
    const changed = terms.filter((term) => change.touches(term) && (before || !required.includes(term)));
    return changed.map((term) => [term, 'own_sign_in']);
  }
  // HR sees and decides everyone's leave already, and is the second person for the other editors.
  if (self.isHr) return [];

  // Two editors could each name the other, so naming any of them waits.
  const outsideHr = editors.filter(({ isHr }) => !isHr);
  const waiting: [Term, Reason][] = [];
  if (outsideHr.some(isPerson(values.managerId))) waiting.push(['managerId', 'manager']);
  // An address decides who signs in as the person, and who gets their mail.
  if (before ? change.touches('email') : outsideHr.some(hasAddress)) waiting.push(['email', 'work_email']);
  if (change.touches('endDate') && editors.some(isPerson(before?.id))) waiting.push(['endDate', 'end_date']);
  return waiting;
}
