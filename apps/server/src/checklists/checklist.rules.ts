import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { inReach } from '../people/reach.js';
import type { ChecklistItem } from './checklist-item.entity.js';
import { ChecklistTask } from './checklist-task.entity.js';
import { ChecklistTemplate } from './checklist-template.entity.js';
import { eventOf } from './kinds.js';

@RulesFor(ChecklistTemplate)
export class TemplateRules implements RecordRules<ChecklistTemplate> {
  check(changes: readonly Change<ChecklistTemplate>[]): void {
    for (const change of changes.filter((each) => each.touches('items'))) {
      for (const [index, item] of change.after.items.entries()) {
        const code = ownerMistake(item);
        if (code) change.reject(`items.${index}.colleague`, code);
      }
    }
  }
}

@RulesFor(ChecklistTask)
export class TaskRules implements RecordRules<ChecklistTask> {
  constructor(private readonly unit: UnitOfWork) {}

  async check(changes: readonly Change<ChecklistTask>[]): Promise<void> {
    const people = await this.unit.query<{ id: string; hireDate: string; endDate: string | null }>(sql`
      SELECT id, hire_date AS "hireDate", end_date AS "endDate" FROM employee person
      WHERE id = ANY(${changes.flatMap(({ values }) => values.employeeId ?? [])})
        AND ${inReach(sql`person.id`, this.unit.actor)}`);

    for (const change of changes) {
      const { before, after } = change;
      const code = change.touches('owner', 'colleagueId') && ownerMistake(after);
      if (code) change.reject('colleague', code);
      if (before) continue;

      const date = people.find(({ id }) => id === after.employeeId)?.[eventOf[after.kind]];
      if (date === undefined) change.reject('employee', 'outside_offices');
      else if (date === null) change.reject('kind', 'no_last_day');
      else change.values.eventDate = date;
    }
  }
}

function ownerMistake({
  owner,
  colleagueId,
}: Pick<ChecklistItem, 'owner' | 'colleagueId'>): string | undefined {
  if (owner === 'colleague') return colleagueId ? undefined : 'required';
  return colleagueId ? 'other_owner' : undefined;
}
