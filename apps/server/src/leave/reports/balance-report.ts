import { Injectable } from '@nestjs/common';
import { Batches, containsText, Resources, sql, UnitOfWork } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { inReach } from '../../people/reach.js';
import { employedDuring } from '../../people/terms/periods.js';
import type { BalanceRow } from '../api.js';
import { firstDayOf, yearOf } from '../days/dates.js';
import { periodOn } from '../days/schedule.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { balanceOn } from '../ledger/balance.js';
import type { ReportColumn } from './report-files.js';

export interface BalanceQuery {
  readonly on: string;
  readonly q?: string;
}

const figures = [
  'broughtForward',
  'granted',
  'adjusted',
  'taken',
  'expired',
  'balance',
  'upcoming',
  'booked',
  'pending',
  'available',
] as const;

export const balanceColumns: ReportColumn<BalanceRow>[] = [
  { name: 'staffNumber', kind: 'text' },
  { name: 'employee', kind: 'text', value: (row) => row.employee.label },
  { name: 'office', kind: 'text' },
  { name: 'leavesOn', kind: 'date', value: (row) => row.endDate },
  ...figures.map((name) => ({ name, kind: 'number' as const })),
];

@Injectable()
export class BalanceReport {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly resources: Resources,
    private readonly batches: Batches,
  ) {}

  /** The balances of those employed at some time from the start of the year to the date, by name. */
  async rows({ on, q }: BalanceQuery, page: { offset: number; limit: number }): Promise<BalanceRow[]> {
    const matches =
      !q || sql.or(containsText(sql`person.name`, q), sql`staff_number = ${q}`, sql`office.name = ${q}`);
    const people = await this.unit.query<{
      id: string;
      label: string;
      staffNumber: string;
      office: string;
    }>(sql`
      SELECT person.id, person.name AS label, staff_number AS "staffNumber", office.name AS office
      FROM employee person JOIN office ON office.id = person.office_id
      WHERE ${matches} AND ${employedDuring(firstDayOf(yearOf(on)), on)}
        AND ${this.resources.of(Employee).notErased('person')} AND ${inReach(sql`person.id`, this.unit.actor)}
      ORDER BY person.name, person.id OFFSET ${page.offset} LIMIT ${page.limit}`);
    const rows: BalanceRow[] = [];
    for await (const batch of this.batches.of(people)) {
      const factsById = await this.reader.all(batch.map(({ id }) => id));
      for (const { id, label, ...person } of batch) {
        const facts = factsById.get(id);
        if (facts)
          rows.push({
            employee: { id, label },
            ...person,
            endDate: periodOn(facts.schedule, on).endDate,
            ...balanceOn(facts, on),
          });
      }
    }
    return rows;
  }
}
