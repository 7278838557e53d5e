import { Injectable } from '@nestjs/common';
import { type FieldError, Problem } from 'keelson/core';
import { BeforeTransition, type Move } from 'keelson/workflow';
import { isHrFor } from '../access.js';
import type { Absence } from '../days/absence.js';
import { contains, countDays } from '../days/count-days.js';
import type { Account } from '../ledger/account.js';
import { Accounts } from '../ledger/accounts.js';
import { shortfall } from '../ledger/balance.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { leaveFlow } from './leave-flow.js';
import { absenceOf, absenceRefusal, periodRefusal } from './refusals.js';
import { requestedPeriod, shorteningTo } from './shortening.js';

type Flow = typeof leaveFlow;

/** What must hold before a request moves. The person's row is locked by then. */
@Injectable()
export class LeaveGuards {
  constructor(
    private readonly accounts: Accounts,
    private readonly types: LeaveTypes,
  ) {}

  @BeforeTransition(leaveFlow, 'submit')
  async submit(move: Move<Flow, 'submit'>): Promise<void> {
    const { record, actor } = move;
    const account = await this.accounts.of(record.employeeId);
    refuse(periodRefusal(account, record));
    const absence = absenceOf(account, record, await this.types.of(record));
    refuse(absenceRefusal(account, absence, isHrFor(actor, record.employeeId)));
    checkBalance(move, account, absence);
    move.changes.days = absence.days;
  }

  @BeforeTransition(leaveFlow, 'approve')
  async approve(move: Move<Flow, 'approve'>): Promise<void> {
    const { record, from } = move;
    if (from === 'cancel_requested') return;
    const account = await this.accounts.of(record.employeeId);
    if (from === 'shorten_requested') {
      const period = requestedPeriod(record);
      Object.assign(move.changes, period, shorteningTo(), { days: countDays(period, account.schedule) });
      return;
    }
    // Other pending requests give way here. Else a balance that has shrunk would block them all.
    const inForce = { ...account, absences: account.absences.filter(({ pending }) => !pending) };
    checkBalance(move, inForce, absenceOf(account, record, await this.types.of(record)));
  }

  @BeforeTransition(leaveFlow, 'shorten')
  async shorten({ record, input, changes }: Move<Flow, 'shorten'>): Promise<void> {
    const { startDate = record.startDate, endDate = record.endDate } = input;
    const period = {
      startDate,
      endDate,
      startsAtNoon: input.startsAtNoon || (startDate === record.startDate && record.startsAtNoon),
      endsAtNoon: input.endsAtNoon || (endDate === record.endDate && record.endsAtNoon),
    };
    const account = await this.accounts.of(record.employeeId);
    refuse(periodRefusal(account, period));
    if (countDays(period, account.schedule) === 0) refuse({ field: 'endDate', code: 'no_working_days' });
    if (!contains(record, period) || contains(period, record))
      refuse({ field: 'endDate', code: 'not_shorter' });
    Object.assign(changes, shorteningTo(period));
  }

  @BeforeTransition(leaveFlow, 'reject', 'withdraw', 'lapse')
  dropShortening({ from, changes }: Move<Flow>): void {
    if (from === 'shorten_requested') Object.assign(changes, shorteningTo());
  }
}

function checkBalance(move: Move<Flow, 'submit' | 'approve'>, account: Account, absence: Absence): void {
  const days = move.record.overdraftReason ? 0 : shortfall(account, absence);
  if (days <= 0) return;
  const { overdraftReason } = move.input;
  if (!overdraftReason || !isHrFor(move.actor, account.employeeId))
    refuse({ field: 'endDate', code: 'insufficient_balance', params: { days } });
  move.changes.overdraftReason = overdraftReason;
}

function refuse(error: FieldError | undefined): void {
  if (error) throw Problem.invalid(error);
}
