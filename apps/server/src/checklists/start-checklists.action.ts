import { type Change, Clock, sql } from 'keelson/core';
import { Action, type ActionHandler } from 'keelson/resources';
import { Employee } from '../people/employee.entity.js';
import { inReach } from '../people/reach.js';
import { Checklists } from './checklists.js';
import { eventOf, kinds } from './kinds.js';
import { MANAGE_CHECKLISTS } from './permissions.js';
import { currentDates } from './steps.js';

/** For people who came before the template did, or with a large import. */
@Action(Employee, 'start-checklists', {
  permission: MANAGE_CHECKLISTS,
  when: (row, actor) => sql.and(inReach(row.id, actor)),
  on: 'selection',
  confirm: true,
})
export class StartChecklists implements ActionHandler<Employee> {
  constructor(
    private readonly checklists: Checklists,
    private readonly clock: Clock,
  ) {}

  run(changes: readonly Change<Employee>[]): Promise<void> {
    const { from, to } = currentDates(this.clock.today());
    return this.checklists.start(
      changes.flatMap(({ after }) =>
        kinds.flatMap((kind) => {
          const date = after[eventOf[kind]];
          return date && date >= from && date <= to ? { employeeId: after.id, kind, date } : [];
        }),
      ),
    );
  }
}
