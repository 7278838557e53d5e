import { Injectable } from '@nestjs/common';
import { actorOf, Clock, Contributes, Directory, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { DemoPart } from '../demo/demo.js';
import { addMonths } from '../leave/days/dates.js';
import { changeFlow } from './change-flow.js';
import { Proposals } from './proposals.js';

/** A manager has proposed a promotion from the month after next. */
@Injectable()
@Contributes(DemoPart)
export class ChangeRequestsDemo implements DemoPart {
  readonly order = 35;

  constructor(
    private readonly unit: UnitOfWork,
    private readonly directory: Directory,
    private readonly proposals: Proposals,
    private readonly workflows: Workflows,
    private readonly clock: Clock,
  ) {}

  async load(): Promise<void> {
    const manager = await this.directory.byName('manager');
    const [report] = await this.unit.query<{ id: string }>(
      `SELECT id FROM employee WHERE staff_number = '1016'`,
    );
    await this.unit.actingAs(actorOf(manager!, 'system'), async () => {
      const { id } = await this.proposals.draft({
        employee: report!.id,
        values: { jobTitle: 'Senior Product Designer', salary: { amount: '5400.00', currency: 'EUR' } },
        effectiveOn: addMonths(`${this.clock.today().slice(0, 7)}-01`, 2),
      });
      await this.workflows.take(changeFlow, id, 'submit');
    });
  }
}
