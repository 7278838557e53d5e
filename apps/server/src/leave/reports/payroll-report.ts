import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { PayrollRow, Period } from '../api.js';
import { batchesOf } from '../batches.js';
import { type Absence, halfDaysTaken } from '../days/absence.js';
import { earlier, later, monthEnds } from '../days/dates.js';
import type { PersonalCalendar } from '../ledger/account.js';
import { Accounts } from '../ledger/accounts.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { inForce } from '../requests/states.js';
import type { ReportColumn } from './report-files.js';

export const payrollColumns: ReportColumn<PayrollRow>[] = [
  { name: 'staffNumber', kind: 'text' },
  { name: 'employee', kind: 'text', value: (row) => row.employee.label },
  { name: 'office', kind: 'text' },
  { name: 'type', kind: 'text' },
  { name: 'typeLabel', kind: 'text' },
  { name: 'paid', kind: 'boolean' },
  { name: 'startDate', kind: 'date' },
  { name: 'startsAtNoon', kind: 'boolean' },
  { name: 'endDate', kind: 'date' },
  { name: 'endsAtNoon', kind: 'boolean' },
  { name: 'days', kind: 'number' },
];

@Injectable()
export class PayrollReport {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly accounts: Accounts,
    private readonly types: LeaveTypes,
  ) {}

  /** The absences of a month, cut at its ends. Where sickness overlaps leave, each day is in one row only. */
  async rows(month: string): Promise<PayrollRow[]> {
    const { from, to } = monthEnds(month);
    const people = await this.unit.query<{
      id: string;
      label: string;
      staffNumber: string;
      office: string;
    }>(sql`
      SELECT person.id, person.name AS label, staff_number AS "staffNumber", office.name AS office
      FROM employee person JOIN office ON office.id = person.office_id
      WHERE person.id IN (
        SELECT employee_id FROM leave_request WHERE state = ANY(${inForce}) AND end_date >= ${from} AND start_date <= ${to})
      ORDER BY person.name, person.id`);
    const types = await this.types.byCode();
    const rows: PayrollRow[] = [];
    for (const batch of batchesOf(people)) {
      const calendars = await this.accounts.calendars(batch.map(({ id }) => id));
      for (const { id, label, ...person } of batch) {
        const calendar = calendars.get(id);
        for (const { id: requestId, type: code, ...part } of calendar
          ? partsWithin(calendar, from, to)
          : []) {
          const type = types.get(code);
          const about = { requestId, employee: { id, label }, ...person, type: code };
          if (type) rows.push({ ...about, typeLabel: this.types.name(type), paid: type.paid, ...part });
        }
      }
    }
    return rows;
  }
}

type Part = Period & Pick<Absence, 'id' | 'type' | 'days'>;

function partsWithin({ absences, schedule }: PersonalCalendar, from: string, to: string): Part[] {
  const within = absences.filter(
    ({ pending, startDate, endDate }) => !pending && endDate >= from && startDate <= to,
  );
  return within.map((absence) => ({
    id: absence.id,
    type: absence.type,
    startDate: later(absence.startDate, from),
    startsAtNoon: absence.startsAtNoon && absence.startDate >= from,
    endDate: earlier(absence.endDate, to),
    endsAtNoon: absence.endsAtNoon && absence.endDate <= to,
    days:
      halfDaysTaken(absence, within, schedule).filter(({ date }) => from <= date && date <= to).length / 2,
  }));
}
