import { Clock, Translator, UnitOfWork } from 'keelson/core';
import { Task, type TaskContext } from 'keelson/scheduler';
import { DataSource, In, IsNull } from 'typeorm';
import { Activity } from '../activities/activity.entity.js';
import { Company } from '../company.entity.js';
import { Deal } from './deal.entity.js';

/** For a trigger on a won deal: dates the company as a customer, and gives the owner a task to welcome it. */
@Task('crm.start-customer', { permission: 'crm.automate' })
export class StartCustomer {
  constructor(
    private readonly dataSource: DataSource,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly translator: Translator,
  ) {}

  async run(_: object, { event }: TaskContext): Promise<void> {
    const { manager } = this.dataSource;
    const ids = event?.resource === 'deals' ? event.ids.map(String) : [];
    const won = await manager.find(Deal, {
      where: { id: In(ids), stage: 'won' },
      relations: { owner: true },
    });
    const today = this.clock.today(this.unit.call.timeZone);
    for (const { id: dealId, companyId, contactId, owner } of won) {
      await manager.update(Company, { id: companyId, customerSince: IsNull() }, { customerSince: today });
      await manager.insert(Activity, {
        kind: 'task',
        subject: this.translator.translate(owner.locale ?? this.translator.defaultLocale, 'crm.kickOff'),
        dueDate: today,
        createdAt: this.clock.now(),
        ownerId: owner.id,
        dealId,
        companyId,
        contactId,
      });
    }
  }
}
