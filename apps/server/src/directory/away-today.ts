import { Injectable } from '@nestjs/common';
import { sql, UnitOfWork } from 'keelson/core';
import { awaySpans } from '../leave/calendar/away-spans.js';
import { FactsReader } from '../leave/ledger/facts-reader.js';
import { inForce } from '../leave/requests/states.js';

@Injectable()
export class AwayToday {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
  ) {}

  /**
   * The ids of those who are away, as the calendar shows it to a colleague. Nobody is away on their day off: an
   * absence that runs through a weekend is likely to be sickness.
   */
  async among(people: readonly { id: string; today: string }[]): Promise<Set<string>> {
    const likely = await this.unit.query<{ id: string; today: string }>(sql`
      SELECT id, today
      FROM unnest(${people.map(({ id }) => id)}::uuid[], ${people.map(({ today }) => today)}::date[]) person (id, today)
      WHERE EXISTS (
        SELECT FROM leave_request WHERE employee_id = person.id AND state = ANY(${inForce})
          AND today BETWEEN start_date AND coalesce(end_date, today))`);
    const calendars = await this.reader.calendars(likely.map(({ id }) => id));

    const away = likely.filter(({ id, today }) => {
      const calendar = calendars.get(id);
      if (!calendar) return false;
      const day = { startDate: today, endDate: today, startsAtNoon: false, endsAtNoon: false };
      const absences = calendar.absences.filter(({ pending }) => !pending);
      return awaySpans(absences, calendar.schedule, day).length > 0;
    });
    return new Set(away.map(({ id }) => id));
  }
}
