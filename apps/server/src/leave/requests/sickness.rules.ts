import { type Change, type RecordRules, RulesFor, Translator, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { HrPowers } from '../hr-powers.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { changeNeedsHr, isLate } from './grace.js';
import { leaveFlow } from './leave-flow.js';
import { LeaveRequest } from './leave-request.entity.js';
import { absenceOf, periodRefusal } from './refusals.js';

const dates = ['startDate', 'endDate', 'startsAtNoon', 'endsAtNoon'] as const;

/** Keeps people from giving themselves days by editing their sickness, and from confirming their own certificate. */
@RulesFor(LeaveRequest)
export class SicknessRules implements RecordRules<LeaveRequest> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly workflows: Workflows,
    private readonly translator: Translator,
    private readonly hr: HrPowers,
  ) {}

  async hold(changes: readonly Change<LeaveRequest>[]): Promise<void> {
    const corrections = changes.filter(
      (each) => each.before?.state === 'reported' && each.touches('typeCode', ...dates),
    );
    const byHr = await this.hr.among(corrections.map(({ after }) => after.employeeId));
    for (const change of corrections.filter(({ after }) => !byHr.has(after.employeeId))) {
      const { before, after } = change as Required<Change<LeaveRequest>>;
      const [facts, type] = [await this.reader.of(before.employeeId), await this.types.of(before)];
      if (change.touches('typeCode') && (before.confirmedByHr || isLate(facts, before.startDate)))
        change.reject('type', 'only_hr');
      if (periodRefusal(facts, after, type) || !changeNeedsHr(facts, before, absenceOf(facts, after, type)))
        continue;
      const { id, startDate, endDate, startsAtNoon, endsAtNoon } = after;
      const input = { startDate, endDate, startsAtNoon, endsAtNoon: endDate !== null && endsAtNoon };
      change.hold(
        dates.filter((property) => change.touches(property)),
        {
          id,
          resource: 'leave-requests',
          message: this.translator.translate(this.unit.call.locale, 'leave.correction_waits'),
          store: async () => void (await this.workflows.impose(leaveFlow, id, 'correct', { input })),
        },
      );
    }
  }

  async check(changes: readonly Change<LeaveRequest>[]): Promise<void> {
    const types = await this.types.byCode();
    const inCharge = await this.hr.among(changes.map(({ after }) => after.employeeId));
    for (const change of changes) {
      const { employeeId, typeCode, certificateReceived = false } = change.after;
      const byHr = inCharge.has(employeeId);
      const sickness = types.get(typeCode)?.sickness;
      if (certificateReceived && !sickness) change.reject('certificateReceived', 'only_for_sickness');
      else if (!byHr && certificateReceived !== (change.before?.certificateReceived ?? false))
        change.reject('certificateReceived', 'only_hr');
      checkCertificates(change, { sickness, byHr });
      if (byHr && sickness && !change.isUndo) change.values.confirmedByHr = true;
    }
  }
}

function checkCertificates(
  change: Change<LeaveRequest>,
  { sickness, byHr }: { sickness?: boolean; byHr: boolean },
): void {
  const [before, after] = [change.before?.certificates ?? [], change.after.certificates ?? []];
  // On any other leave nobody would see them again.
  if (change.touches('typeCode') && !sickness && after.length > 0) change.reject('type', 'has_certificates');
  if (!byHr && change.before?.certificateReceived && after.length < before.length)
    change.reject('certificates', 'only_hr');
}
