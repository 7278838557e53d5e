import { Module } from '@nestjs/common';
import { Catalog, contribute, MenuEntry } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { ActivityRules } from './activities/activity.rules.js';
import { TaskDigest } from './activities/task-digest.task.js';
import { activities, companies, contacts, deals, tags } from './crm.resources.js';
import { DealTotalsController } from './deals/deal-totals.controller.js';
import { DealRules } from './deals/deal.rules.js';
import { StartCustomer } from './deals/start-customer.task.js';
import { CrmDemo } from './demo/crm.demo.js';
import { crmMessages } from './messages.js';
import { TagRules } from './tags/tag.rules.js';

@Module({
  imports: [
    ResourcesModule.forFeature(companies),
    ResourcesModule.forFeature(contacts),
    ResourcesModule.forFeature(deals),
    ResourcesModule.forFeature(activities),
    ResourcesModule.forFeature(tags),
  ],
  controllers: [DealTotalsController],
  providers: [
    ActivityRules,
    CrmDemo,
    DealRules,
    StartCustomer,
    TagRules,
    TaskDigest,
    contribute(Catalog, crmMessages),
    contribute(MenuEntry, {
      name: 'board',
      path: '/board',
      section: 'sales',
      icon: 'layout-kanban',
      order: 150,
      permission: 'deal.read',
    }),
  ],
})
export class CrmModule {}
