import {
  Batches,
  can,
  type Change,
  Problem,
  type RecordId,
  type RecordRules,
  RulesFor,
  UnitOfWork,
} from 'keelson/core';
import { lockEmployeesOf } from '../../people/lock-employee.js';
import { employeeIdOf } from '../access.js';
import { Corrections } from '../corrections/corrections.js';
import type { Absence } from '../days/absence.js';
import { HrPowers } from '../hr-powers.js';
import { type LeaveFacts, withAbsence } from '../ledger/facts.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveMail } from '../mail/leave-mail.js';
import { MANAGE_LEAVE } from '../permissions.js';
import type { LeaveType } from '../policies/leave-type.entity.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { LeaveRequest } from './leave-request.entity.js';
import { absenceOf, absenceRefusal, periodRefusal } from './refusals.js';

const counted = ['typeCode', 'startDate', 'endDate', 'startsAtNoon', 'endsAtNoon'] as const;

@RulesFor(LeaveRequest)
export class LeaveRequestRules implements RecordRules<LeaveRequest> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly corrections: Corrections,
    private readonly mail: LeaveMail,
    private readonly hr: HrPowers,
    private readonly batches: Batches,
  ) {}

  async beforeLockAll(ids: readonly RecordId[]): Promise<void> {
    await this.unit.query(lockEmployeesOf('leave_request', ids));
  }

  async check(all: readonly Change<LeaveRequest>[]): Promise<void> {
    const changes = all.filter((change) => change.touches(...counted));
    const employeeIds = [...new Set(changes.map(({ after }) => after.employeeId))];
    const { actor } = this.unit;
    const byHr = await this.hr.among(employeeIds);
    const isOthers = (id: string): boolean => id !== employeeIdOf(actor) && !byHr.has(id);
    if (!can(actor, MANAGE_LEAVE) && employeeIds.some(isOthers)) throw Problem.forbidden();

    await this.reader.lock(employeeIds);
    const factsById = await this.reader.withoutUse(employeeIds);
    const types = await this.types.byCode();
    const checkOne = (change: Change<LeaveRequest>): void => {
      if (isOthers(change.after.employeeId)) return void change.reject('employee', 'outside_offices');
      const facts = factsById.get(change.after.employeeId);
      const type = types.get(change.after.typeCode);
      const absence = facts && type && this.count(change, facts, type, byHr.has(facts.employeeId));
      // The rows of one file must not overlap each other either.
      if (absence) factsById.set(facts.employeeId, withAbsence(facts, absence));
      if (!facts || !type) change.reject(facts ? 'type' : 'employee', 'missing_record');
    };
    for await (const batch of this.batches.of(changes)) batch.forEach(checkOne);
  }

  /** Reported sickness is the only request in force that can be edited. */
  async saved(changes: readonly Change<LeaveRequest>[]): Promise<void> {
    const corrected = changes.filter(
      (change) => change.before?.state === 'reported' && change.touches(...counted),
    );
    await this.corrections.apply(
      corrected.map(({ after }) => after.employeeId),
      'sickness',
    );
    for (const { after } of corrected) await this.mail.tell('reported', after);
  }

  /** Only undoing an import deletes a request that is past its draft. */
  async beforeDelete({ state, employeeId }: LeaveRequest): Promise<void> {
    if (state !== 'draft' && !(await this.hr.over(employeeId)))
      throw Problem.invalid({ field: 'employee', code: 'own_leave' });
  }

  allDeleted(requests: readonly LeaveRequest[]): Promise<void> {
    const counting = requests.filter(({ state }) => state !== 'draft');
    return this.corrections.apply(
      counting.map(({ employeeId }) => employeeId),
      'import',
    );
  }

  private count(
    change: Change<LeaveRequest>,
    facts: LeaveFacts,
    type: LeaveType,
    byHr: boolean,
  ): Absence | undefined {
    if (change.before?.state === 'reported' && !type.sickness) change.reject('type', 'stays_sickness');
    const impossible = periodRefusal(facts, change.after, type);
    if (impossible) return void change.errors.push(impossible);
    const absence = absenceOf(facts, change.after, type);
    const refusal = absenceRefusal(facts, absence, byHr);
    if (refusal) return void change.errors.push(refusal);
    Object.assign(change.values, { days: absence.days, sickness: type.sickness });
    if (absence.openEnded && change.after.endsAtNoon) change.values.endsAtNoon = false;
    return absence;
  }
}
