import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import type { PayrollRow } from '../api.js';
import { batchesOf } from '../batches.js';
import { halfDaysTaken } from '../days/absence.js';
import { earlier, later, monthEnds } from '../days/dates.js';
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
        const absences = calendar?.absences.filter(
          (each) => !each.pending && each.endDate >= from && each.startDate <= to,
        );
        for (const absence of absences ?? []) {
          const type = types.get(absence.type);
          if (!calendar || !absences || !type) continue;
          const taken = halfDaysTaken(absence, absences, calendar.schedule);
          rows.push({
            requestId: absence.id,
            employee: { id, label },
            ...person,
            type: type.code,
            typeLabel: this.types.name(type),
            paid: type.paid,
            startDate: later(absence.startDate, from),
            startsAtNoon: absence.startsAtNoon && absence.startDate >= from,
            endDate: earlier(absence.endDate, to),
            endsAtNoon: absence.endsAtNoon && absence.endDate <= to,
            days: taken.filter(({ date }) => from <= date && date <= to).length / 2,
          });
        }
      }
    }
    return rows;
  }
}
