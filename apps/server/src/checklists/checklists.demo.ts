import { Injectable } from '@nestjs/common';
import { Clock, Contributes, sql, UnitOfWork } from 'keelson/core';
import { DataSource } from 'typeorm';
import { DemoPart } from '../demo/demo.js';
import { Employee } from '../people/employee.entity.js';
import { ChecklistItem } from './checklist-item.entity.js';
import { ChecklistTemplate } from './checklist-template.entity.js';
import { Checklists, type Occasion } from './checklists.js';
import { type Kind, kinds, type Owner } from './kinds.js';
import { currentDates } from './steps.js';

const SYSTEMS_ADMINISTRATOR = '1008';

const templates: Record<Kind, { name: string; items: [title: string, owner: Owner, dueDays: number][] }> = {
  joiner: {
    name: 'Welcome',
    items: [
      ['File the signed contract', 'hr', -7],
      ['Set up laptop and accounts', 'colleague', -2],
      ['Plan the first week', 'manager', -1],
      ['Check your profile and bank details', 'employee', 5],
    ],
  },
  leaver: {
    name: 'Farewell',
    items: [
      ['Agree the hand-over', 'manager', -14],
      ['Collect laptop and close accounts', 'colleague', 0],
      ['Send the reference letter', 'hr', 7],
    ],
  },
};

@Injectable()
@Contributes(DemoPart)
export class ChecklistsDemo implements DemoPart {
  /** After the parts that add starters and leavers. */
  readonly order = 90;

  constructor(
    private readonly dataSource: DataSource,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly checklists: Checklists,
  ) {}

  async load(): Promise<void> {
    const { manager } = this.dataSource;
    const colleague = await manager.findOneByOrFail(Employee, { staffNumber: SYSTEMS_ADMINISTRATOR });
    for (const kind of kinds) {
      const { name, items } = templates[kind];
      const { id: templateId } = await manager.save(ChecklistTemplate, { name, kind });
      await manager.insert(
        ChecklistItem,
        items.map(([title, owner, dueDays], position) => {
          return {
            templateId,
            position,
            title,
            owner,
            dueDays,
            colleagueId: owner === 'colleague' ? colleague.id : null,
          };
        }),
      );
    }

    await this.checklists.start(
      await this.unit.query<Occasion>(sql`
        SELECT id AS "employeeId", kind, date
        FROM employee, LATERAL (VALUES ('joiner', hire_date), ('leaver', end_date)) occasion (kind, date)
        WHERE date >= ${currentDates(this.clock.today()).from}`),
    );
  }
}
