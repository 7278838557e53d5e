import { Injectable } from '@nestjs/common';
import { type Sql, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { isInGroup } from '../people/groups/group.js';
import type { Kind } from './kinds.js';
import { taskFlow } from './task-flow.js';

/** A person's first or last day, which names one of their checklists. */
export interface Occasion {
  readonly employeeId: string;
  readonly kind: Kind;
  readonly date: string;
}

const rowsOf = (occasions: readonly Occasion[]): Sql =>
  sql`json_to_recordset(${JSON.stringify(occasions)}) AS occasion ("employeeId" uuid, kind text, date date, "movedTo" date)`;
const isItsTask = sql`task.employee_id = "employeeId" AND task.kind = occasion.kind AND task.event_date = occasion.date
  AND task.state <> 'cancelled'`;

/** Starts, moves and ends checklists, for any number of people at once. The caller has locked them. */
@Injectable()
export class Checklists {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly workflows: Workflows,
  ) {}

  /** Copies the lines of each template that applies, apart from those that the person already has. */
  async start(occasions: readonly Occasion[]): Promise<void> {
    if (occasions.length === 0) return;
    await this.unit.query(sql`
      INSERT INTO checklist_task (employee_id, kind, event_date, due_date, title, owner, colleague_id, item_id)
      SELECT person.id, occasion.kind, date, date + due_days, title, owner, colleague_id, item.id
      FROM ${rowsOf(occasions)}
      JOIN employee person ON person.id = "employeeId"
      JOIN checklist_template template ON template.kind = occasion.kind AND ${isInGroup(sql`template`)}
      JOIN checklist_item item ON item.template_id = template.id
      WHERE NOT EXISTS (SELECT FROM checklist_task task WHERE ${isItsTask} AND task.item_id = item.id)`);
  }

  /** Each due date moves by as many days, so one that HR has set keeps its distance too. */
  async move(occasions: readonly (Occasion & { movedTo: string })[]): Promise<void> {
    if (occasions.length === 0) return;
    await this.unit.query(sql`
      UPDATE checklist_task task
      SET event_date = "movedTo", due_date = due_date + ("movedTo" - date), version = version + 1
      FROM ${rowsOf(occasions)} WHERE ${isItsTask}`);
  }

  /** What has been done stays on record. */
  async cancel(occasions: readonly Occasion[]): Promise<void> {
    if (occasions.length === 0) return;
    const tasks = await this.unit.query<{ id: string }>(
      sql`SELECT task.id FROM checklist_task task, ${rowsOf(occasions)} WHERE ${isItsTask} AND state = 'open' ORDER BY task.id FOR UPDATE OF task`,
    );
    await this.workflows.imposeAll(
      taskFlow,
      tasks.map(({ id }) => id),
      'cancel',
    );
  }
}
