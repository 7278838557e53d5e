import { Injectable } from '@nestjs/common';
import { Batches, sql, Translator, UnitOfWork } from 'keelson/core';
import { inReach } from '../../people/reach.js';
import type { Named, PayrollRow } from '../api.js';
import { monthEnds } from '../days/dates.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { PAYOUT } from '../policies/leave-type.rules.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { inForce } from '../requests/states.js';
import { absenceParts, payoutParts } from './payroll-rows.js';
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
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly translator: Translator,
    private readonly batches: Batches,
  ) {}

  /** The absences of a month, cut at its ends, and the payouts of those who leave in it. */
  async rows(month: string): Promise<PayrollRow[]> {
    const { from, to } = monthEnds(month);
    const people = await this.unit.query<Named & { staffNumber: string; leaves: boolean }>(sql`
      WITH leaver AS (
        SELECT id FROM employee WHERE end_date BETWEEN ${from} AND ${to}
        UNION SELECT employee_id FROM past_employment WHERE end_date BETWEEN ${from} AND ${to})
      SELECT id, name AS label, staff_number AS "staffNumber", id IN (TABLE leaver) AS leaves
      FROM employee WHERE ${inReach(sql`employee.id`, this.unit.actor)} AND id IN (
        TABLE leaver UNION
        SELECT employee_id FROM leave_request WHERE state = ANY(${inForce}) AND (end_date < ${from}) IS NOT TRUE AND start_date <= ${to})
      ORDER BY name, id`);
    const types = await this.types.byCode();
    const offices = await this.unit.query<Named>('SELECT id, name AS label FROM office');
    const officeNames = new Map(offices.map(({ id, label }) => [id, label]));
    const payoutLabel = this.translator.translate(this.unit.call.locale, 'leave.report.payout');
    const rows: PayrollRow[] = [];
    for await (const batch of this.batches.of(people)) {
      const calendars = await this.reader.calendars(batch.map(({ id }) => id));
      const leavers = await this.reader.all(batch.filter(({ leaves }) => leaves).map(({ id }) => id));
      for (const { id, label, staffNumber } of batch) {
        const [calendar, leaver] = [calendars.get(id), leavers.get(id)];
        const parts = [
          ...(calendar ? absenceParts(calendar, from, to) : []),
          ...(leaver ? payoutParts(leaver, from, to) : []),
        ];
        for (const { absence, officeId, pastPay, ...part } of parts) {
          const type = absence && types.get(absence.type);
          rows.push({
            requestId: absence?.id ?? null,
            employee: { id, label },
            staffNumber,
            office: officeNames.get(officeId) ?? '',
            type: type?.code ?? PAYOUT,
            typeLabel: type ? this.types.name(type) : payoutLabel,
            paid: (type?.paid ?? true) && !pastPay,
            ...part,
          });
        }
      }
    }
    return rows;
  }
}
