import { Injectable } from '@nestjs/common';
import { Clock, Contributes, sql, UnitOfWork } from 'keelson/core';
import { DemoPart } from '../../demo/demo.js';
import { addDays, addMonths } from '../../leave/days/dates.js';

/** By staff number, in days from today. Those who `left` have come back since. */
const movers: Record<string, { hired?: number; left?: number; leaves?: number }> = {
  1049: { hired: -4 },
  1046: { hired: -170 },
  1028: { hired: -260 },
  1053: { left: -230, hired: -95 },
  1036: { left: -140, hired: -40 },
  1059: { leaves: 20 },
};
const PROBATION_MONTHS = 6;

/** Starters, leavers and probations, for the reports and HR's home page. */
@Injectable()
@Contributes(DemoPart)
export class MoversDemo implements DemoPart {
  readonly order = 11;

  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const day = (days?: number): string | null => (days ? addDays(this.clock.today(), days) : null);
    for (const [staffNumber, { hired, left, leaves }] of Object.entries(movers)) {
      const hireDate = day(hired);
      const probation = hireDate && !left ? addDays(addMonths(hireDate, PROBATION_MONTHS), -1) : null;
      if (left) {
        await this.unit.query(sql`
          INSERT INTO past_employment (employee_id, hire_date, end_date)
          SELECT id, hire_date, ${day(left)} FROM employee WHERE staff_number = ${staffNumber}`);
      }
      await this.unit.query(sql`
        UPDATE employee SET hire_date = coalesce(${hireDate}, hire_date), end_date = ${day(leaves)},
          probation_end_date = ${probation}
        WHERE staff_number = ${staffNumber}`);
    }
  }
}
