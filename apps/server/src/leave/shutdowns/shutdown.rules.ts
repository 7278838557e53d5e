import { type Change, Clock, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { reachesOffice } from '../../people/reach.js';
import { daysBetween, yearOf } from '../days/dates.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { Bookings } from './bookings.js';
import { Shutdown } from './shutdown.entity.js';

const MOST_DAYS = 92;

@RulesFor(Shutdown)
export class ShutdownRules implements RecordRules<Shutdown> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly types: LeaveTypes,
    private readonly bookings: Bookings,
  ) {}

  async check(changes: readonly Change<Shutdown>[]): Promise<void> {
    const types = await this.types.byCode();
    const year = yearOf(this.clock.today());
    const years = { first: year - 1, last: year + 2 };
    for (const change of changes.filter(({ before }) => !before)) {
      const { officeId, typeCode, startDate, endDate, startsAtNoon, endsAtNoon } = change.after;
      if (!reachesOffice(this.unit.actor, officeId)) change.reject('office', 'outside_offices');
      if (types.get(typeCode)?.sickness) change.reject('type', 'shutdown_as_sickness');

      if (yearOf(startDate) < years.first || yearOf(startDate) > years.last)
        change.reject('startDate', 'implausible_year', years);
      else if (endDate < startDate) change.reject('endDate', 'ends_before_start');
      else if (endDate === startDate && startsAtNoon && endsAtNoon)
        change.reject('endDate', 'no_working_days');
      else if (daysBetween(startDate, endDate) >= MOST_DAYS)
        change.reject('endDate', 'shutdown_too_long', { days: MOST_DAYS });
    }
  }

  /** Two overlapping rows that are inserted at the same moment would deadlock on the constraint. */
  async beforeWrite(changes: readonly Change<Shutdown>[]): Promise<void> {
    const offices = changes.flatMap(({ values }) => values.officeId ?? []);
    await this.unit.query(sql`SELECT FROM office WHERE id = ANY(${offices}) ORDER BY id FOR NO KEY UPDATE`);
  }

  async saved(changes: readonly Change<Shutdown>[]): Promise<void> {
    for (const { before, after } of changes) if (!before) await this.bookings.book(after);
  }
}
