import { type Change, sql } from 'keelson/core';
import { Action, type ActionHandler } from 'keelson/resources';
import { officeInReach } from '../../people/reach.js';
import { isHrOf } from '../access.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { Bookings } from './bookings.js';
import { Shutdown } from './shutdown.entity.js';

@Action(Shutdown, 'take-back', {
  permission: MANAGE_LEAVE,
  // All of it or nothing, so it takes someone who is HR to everybody who was booked.
  when: (row, actor) => sql`NOT ${row.takenBack} AND ${officeInReach(row.officeId, actor)} AND NOT EXISTS (
    SELECT FROM leave_request booked
    WHERE booked.shutdown_id = ${row.id} AND NOT ${isHrOf(sql`booked.employee_id`, actor)})`,
  on: 'record',
  confirm: true,
  danger: true,
})
export class TakeBack implements ActionHandler<Shutdown> {
  constructor(private readonly bookings: Bookings) {}

  async run(changes: readonly Change<Shutdown>[]): Promise<void> {
    await this.bookings.takeBack(changes.map(({ after }) => after.id));
    for (const { values } of changes) values.takenBack = true;
  }
}
