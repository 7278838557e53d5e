import { Injectable } from '@nestjs/common';
import { type FieldError, Problem } from 'keelson/core';
import { BeforeTransition, type Move } from 'keelson/workflow';
import { periodSoFar } from '../days/absence.js';
import { contains, countDays } from '../days/count-days.js';
import { HrPowers } from '../hr-powers.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { coverRefusal } from './cover.js';
import { leaveFlow } from './leave-flow.js';
import { absenceOf, absenceRefusal, isOutsideEmployment, periodRefusal } from './refusals.js';
import { requestedPeriod, shorteningTo } from './shortening.js';

type Flow = typeof leaveFlow;

/** What must hold before a request moves. The person's row is locked by then. */
@Injectable()
export class LeaveGuards {
  constructor(
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly hr: HrPowers,
  ) {}

  @BeforeTransition(leaveFlow, 'submit')
  async submit(move: Move<Flow, 'submit'>): Promise<void> {
    const { record } = move;
    const byHr = await this.hr.over(record.employeeId);
    const facts = await this.reader.of(record.employeeId);
    const type = await this.types.of(record);
    refuse(periodRefusal(facts, record, type));
    const absence = absenceOf(facts, record, type);
    refuse(absenceRefusal(facts, absence, byHr));
    await this.checkCover(move, coverRefusal(facts, absence, type));
    move.changes.days = absence.days;
    if (record.sickness && byHr) move.changes.confirmedByHr = true;
  }

  @BeforeTransition(leaveFlow, 'approve')
  async approve(move: Move<Flow, 'approve'>): Promise<void> {
    const { record, from } = move;
    if (from === 'cancel_requested') return;
    const facts = await this.reader.of(record.employeeId);
    const type = await this.types.of(record);
    if (record.sickness) move.changes.confirmedByHr = true;
    if (from !== 'submitted') {
      const period = requestedPeriod(record);
      // Other sickness may have been reported on those dates while the correction waited.
      if (record.sickness)
        refuse(absenceRefusal(facts, absenceOf(facts, { ...record, ...period }, type), true));
      Object.assign(move.changes, period, shorteningTo());
      return;
    }
    // It costs nothing now, so it would pass the balance and HR's step, and count in full once a typo is corrected.
    if (isOutsideEmployment(facts, periodSoFar(record, facts)))
      refuse({ field: 'startDate', code: 'outside_employment' });
    // Other pending requests give way here. Else a balance that has shrunk would block them all.
    const inForce = { ...facts, absences: facts.absences.filter(({ pending }) => !pending) };
    await this.checkCover(move, coverRefusal(inForce, absenceOf(facts, record, type), type));
  }

  @BeforeTransition(leaveFlow, 'shorten')
  async shorten({ record, input, changes }: Move<Flow, 'shorten'>): Promise<void> {
    const facts = await this.reader.of(record.employeeId);
    const approved = periodSoFar(record, facts);
    const { startDate = approved.startDate, endDate = approved.endDate } = input;
    const period = {
      startDate,
      endDate,
      startsAtNoon: input.startsAtNoon || (startDate === record.startDate && record.startsAtNoon),
      endsAtNoon: input.endsAtNoon || (endDate === record.endDate && record.endsAtNoon),
    };
    refuse(periodRefusal(facts, period, await this.types.of(record)));
    if (countDays(period, facts.schedule) === 0) refuse({ field: 'endDate', code: 'no_working_days' });
    if (!contains(approved, period) || contains(period, approved))
      refuse({ field: 'endDate', code: 'not_shorter' });
    Object.assign(changes, shorteningTo(period));
  }

  @BeforeTransition(leaveFlow, 'correct')
  correct({ input, changes }: Move<Flow, 'correct'>): void {
    Object.assign(changes, shorteningTo(input));
  }

  @BeforeTransition(leaveFlow, 'reject', 'withdraw', 'take_back', 'release')
  dropShortening({ record, changes }: Move<Flow>): void {
    if (record.newStartDate) Object.assign(changes, shorteningTo());
  }

  /** HR can allow what is not covered, by giving a reason. */
  private async checkCover(
    move: Move<Flow, 'submit' | 'approve'>,
    refusal: FieldError | undefined,
  ): Promise<void> {
    if (!refusal || move.record.overdraftReason) return;
    const { overdraftReason } = move.input;
    if (!overdraftReason || !(await this.hr.over(move.record.employeeId))) refuse(refusal);
    move.changes.overdraftReason = overdraftReason;
  }
}

function refuse(error: FieldError | undefined): void {
  if (error) throw Problem.invalid(error);
}
