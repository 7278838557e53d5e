import { Injectable } from '@nestjs/common';
import { Batches, Contributes, serviceActor, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { DataSource } from 'typeorm';
import { DemoPart } from '../../demo/demo.js';
import { Office } from '../../people/office.entity.js';
import { Corrections } from '../corrections/corrections.js';
import type { Absence } from '../days/absence.js';
import { periodOf } from '../days/count-days.js';
import { addDays, earlier, later } from '../days/dates.js';
import { Holiday } from '../holidays/holiday.entity.js';
import type { LeaveFacts } from '../ledger/facts.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { Ledger, type Settlement } from '../ledger/ledger.js';
import { settle } from '../ledger/settlement.js';
import { LeavePolicy } from '../policies/leave-policy.entity.js';
import { templates } from '../policies/templates.js';
import { leaveFlow } from '../requests/leave-flow.js';
import { LeaveRequest } from '../requests/leave-request.entity.js';
import { demoHolidays } from './holidays.js';
import { inventLeave } from './year-of-leave.js';

const policies: Record<string, Partial<LeavePolicy>> = {
  Berlin: { ...templates.de, name: 'Germany', daysPerYear: 30 },
  Istanbul: { ...templates.tr, name: 'Türkiye' },
};
const partTimers = ['1016', '1042', '1051'];
/** Their last request still waits for a decision. */
const stillAsking = [1012, 1013, 1015, 1025, 1026, 1040];

@Injectable()
@Contributes(DemoPart)
export class LeaveDemo implements DemoPart {
  readonly order = 30;

  constructor(
    private readonly dataSource: DataSource,
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly ledger: Ledger,
    private readonly corrections: Corrections,
    private readonly workflows: Workflows,
    private readonly batches: Batches,
  ) {}

  async load(): Promise<void> {
    await this.equipOffices();
    await this.unit.query('UPDATE leave_type SET paid_weeks = 6 WHERE sickness');
    const people = await this.unit.query<{ id: string; name: string; number: number; isUser: boolean }>(
      `SELECT id, name, staff_number::integer AS number, id IN (SELECT employee_id FROM app_user) IS TRUE AS "isUser"
      FROM employee ORDER BY number`,
    );
    const factsById = await this.reader.all(people.map(({ id }) => id));
    const plans = people.flatMap(({ id, number, isUser }) => {
      const facts = factsById.get(id);
      return facts ? [planFor(facts, number, isUser)] : [];
    });

    const requests = plans.flatMap(({ employeeId, absences }) =>
      absences.map((each) => requestOf(employeeId, each)),
    );
    // Past leave is stored as already decided.
    await this.unit.query('SET LOCAL keelson.allow_any_state = on');
    for await (const batch of this.batches.of(requests))
      await this.dataSource.manager.insert(LeaveRequest, batch);
    const histories = plans.map(historyOf);
    await this.ledger.post(
      histories.flatMap((history) => history.slice(0, 1)),
      'new_year',
    );
    await this.ledger.post(
      histories.flatMap((history) => history.slice(1)),
      'approval',
    );
    await this.corrections.apply([...factsById.keys()], 'new_year');
    for (const { id: employeeId, name } of people) {
      const asked = requests.find(
        (request) => request.employeeId === employeeId && request.state === 'draft',
      )?.id;
      const asker = { ...serviceActor('demo'), displayName: name, attributes: { employeeId } };
      if (asked) await this.unit.actingAs(asker, () => this.workflows.impose(leaveFlow, asked, 'submit'));
    }
  }

  private async equipOffices(): Promise<void> {
    const { manager } = this.dataSource;
    for (const { id: officeId, name } of await manager.find(Office)) {
      const policy = await manager.save(LeavePolicy, { ...policies[name] });
      await manager.update(Office, officeId, { policyId: policy.id });
      await manager.insert(
        Holiday,
        demoHolidays(name).map((holiday) => ({ ...holiday, officeId })),
      );
    }
    await this.unit.query(
      sql`UPDATE employee SET work_week = '{mon,tue,wed,thu}' WHERE staff_number = ANY(${partTimers})`,
    );
  }
}

/** The demo users have no leave ahead of them and half of their days left, so that visitors can book. */
function planFor(facts: LeaveFacts, staffNumber: number, isUser: boolean): LeaveFacts {
  const { today } = facts;
  const absences = inventLeave(facts, {
    seed: staffNumber * 7919,
    lastDay: addDays(today, isUser ? -7 : 120),
    share: isUser ? 0.6 : 1,
  });
  const asked = stillAsking.includes(staffNumber) && absences.findLast(({ startDate }) => startDate > today);
  return { ...facts, absences: absences.map((absence) => ({ ...absence, pending: absence === asked })) };
}

function requestOf(employeeId: string, absence: Absence): Partial<LeaveRequest> {
  const { id, type, days, sickness, pending } = absence;
  const state = pending ? 'draft' : sickness ? 'reported' : 'approved';
  return { id, employeeId, typeCode: type, ...periodOf(absence), days, sickness, state };
}

/** The ledger as it would have grown: the first grant on 1 January, and each leave four weeks ahead of it. */
function historyOf(plan: LeaveFacts): Settlement[] {
  const opened = plan.enteredOn;
  const charged = plan.absences.filter(({ usesBalance, pending }) => usesBalance && !pending);
  const days = [opened, ...charged.map(({ startDate }) => later(opened, addDays(startDate, -28)))];
  let { entries } = plan;
  return days.map((day, index) => {
    const today = earlier(day, addDays(plan.today, -1));
    const facts = { ...plan, today, entries, absences: charged.slice(0, index) };
    const postings = settle(facts);
    const stamp = { cause: 'approval', postedOn: today, postedBy: 'demo' } as const;
    entries = [...entries, ...postings.map((posting) => ({ ...posting, ...stamp }))];
    return { facts, postings };
  });
}
