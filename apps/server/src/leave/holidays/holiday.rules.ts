import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Corrections, worksAtOffice } from '../corrections/corrections.js';
import { holdingDates } from '../requests/states.js';
import { Holiday } from './holiday.entity.js';

/** A holiday this many days from a request can make it adjoin another. */
const NEAR = 7;

@RulesFor(Holiday)
export class HolidayRules implements RecordRules<Holiday> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly corrections: Corrections,
  ) {}

  saved(changes: readonly Change<Holiday>[]): Promise<void> {
    const moved = changes.filter((change) => change.touches('officeId', 'date', 'part'));
    return this.recount(moved.flatMap(({ before, after }) => (before ? [before, after] : [after])));
  }

  previewed(changes: readonly Change<Holiday>[]): Promise<void> {
    return this.saved(changes);
  }

  allDeleted(holidays: readonly Holiday[]): Promise<void> {
    return this.recount(holidays);
  }

  private async recount(holidays: readonly Holiday[]): Promise<void> {
    if (holidays.length === 0) return;
    const offices = [...new Set(holidays.map(({ officeId }) => officeId))];
    // Everyone there is locked, since a request that is being submitted just now cannot be seen yet.
    const people = await this.corrections.lockWhere(worksAtOffice(offices));
    // Where a policy counts holidays towards a minimum, they change the grant as well.
    const away = await this.unit.query<{ id: string }>(sql`
      SELECT employee_id AS id FROM leave_entry
      WHERE employee_id = ANY(${people}) AND terms ->> 'minimumWithHolidays' IS NOT NULL
      UNION
      SELECT employee_id FROM leave_request, unnest(${holidays.map(({ date }) => date)}::date[]) day
      WHERE employee_id = ANY(${people}) AND state = ANY(${holdingDates}) 
        AND day BETWEEN start_date - ${NEAR}::integer AND coalesce(end_date, day) + ${NEAR}::integer`);
    await this.corrections.apply(
      away.map(({ id }) => id),
      'holiday',
    );
  }
}
