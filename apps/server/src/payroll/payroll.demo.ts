import { Injectable } from '@nestjs/common';
import { actorOf, Clock, Contributes, Directory, Records, Resources, UnitOfWork } from 'keelson/core';
import { DemoPart } from '../demo/demo.js';
import { addMonths } from '../leave/days/dates.js';
import { Employee } from '../people/employee.entity.js';
import { Handovers } from './handovers.js';

/** Berlin has closed last month, and a raise was back-dated into it afterwards. Istanbul has yet to begin. */
@Injectable()
@Contributes(DemoPart)
export class PayrollDemo implements DemoPart {
  readonly order = 80;

  constructor(
    private readonly unit: UnitOfWork,
    private readonly directory: Directory,
    private readonly handovers: Handovers,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const hr = await this.directory.byName('hr');
    const [person] = await this.unit.query<{ id: string; version: number; officeId: string }>(
      `SELECT id, version, office_id AS "officeId" FROM employee WHERE staff_number = '1044'`,
    );
    const { id, version, officeId } = person!;
    const effectiveOn = addMonths(`${this.clock.today().slice(0, 7)}-01`, -1);
    await this.unit.actingAs(actorOf(hr!, 'system'), async () => {
      await this.handovers.close(officeId, effectiveOn.slice(0, 7));
      const raise = { version, effectiveOn, salary: { amount: '9150.00', currency: 'EUR' } };
      await this.records.update(this.resources.of(Employee), id, raise);
    });
  }
}
