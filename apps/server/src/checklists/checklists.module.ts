import { Module } from '@nestjs/common';
import { Catalog, contribute, type ResourceDeclaration, sql } from 'keelson/core';
import { ResourcesModule } from 'keelson/resources';
import { groupRules } from '../people/groups/group.rules.js';
import { groupMessages } from '../people/groups/messages.js';
import { officeInReach } from '../people/reach.js';
import { TaskRules, TemplateRules } from './checklist.rules.js';
import { ChecklistTask } from './checklist-task.entity.js';
import { ChecklistTemplate } from './checklist-template.entity.js';
import { ChecklistsDemo } from './checklists.demo.js';
import { Checklists } from './checklists.js';
import { ChecklistStarter } from './employment.rules.js';
import { checklistMessages } from './messages.js';
import { MANAGE_CHECKLISTS } from './permissions.js';
import { StartChecklists } from './start-checklists.action.js';
import { TaskCards } from './task-cards.js';
import { isHr, ownerOrHr } from './task-flow.js';

const templates: ResourceDeclaration<ChecklistTemplate> = {
  entity: ChecklistTemplate,
  path: 'checklist-templates',
  editable: (row, actor) => officeInReach(row.officeId, actor),
  label: 'name',
  menu: { section: 'set_up', icon: 'checklist', order: 161 },
  related: false,
};

const tasks: ResourceDeclaration<ChecklistTask> = {
  entity: ChecklistTask,
  path: 'checklist-tasks',
  // A task tells that someone is coming or going, which colleagues may not know yet.
  scope: ownerOrHr,
  editable: isHr,
  label: (row) =>
    sql`${row.title} || ': ' || (SELECT name FROM employee named WHERE named.id = ${row.employeeId})`,
  sort: '-dueDate',
  menu: { icon: 'checklist', order: 105, permission: MANAGE_CHECKLISTS },
};

@Module({
  imports: [ResourcesModule.forFeature(templates), ResourcesModule.forFeature(tasks)],
  providers: [
    ...[Checklists, ChecklistStarter, StartChecklists, TaskCards, ChecklistsDemo],
    ...[TemplateRules, groupRules(ChecklistTemplate), TaskRules],
    contribute(Catalog, checklistMessages, groupMessages('ChecklistTemplate')),
  ],
})
export class ChecklistsModule {}
