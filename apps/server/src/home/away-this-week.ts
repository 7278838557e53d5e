import { Injectable } from '@nestjs/common';
import { Clock, Resources, sql, UnitOfWork } from 'keelson/core';
import { knowsLeaveOf } from '../leave/access.js';
import { awaySpans } from '../leave/calendar/away-spans.js';
import { asColleaguesSee, isShownTo, knowsEmployment, teamOf } from '../leave/calendar/who-is-shown.js';
import { addDays } from '../leave/days/dates.js';
import { FactsReader } from '../leave/ledger/facts-reader.js';
import { inForce as absencesInForce } from '../leave/ledger/spending.js';
import { inForce } from '../leave/requests/states.js';
import { Employee } from '../people/employee.entity.js';
import type { AwayJson } from './api.js';

const MOST_PEOPLE = 100;

/** The caller's team, and for HR everyone in their care. It says what the calendar tells any colleague, and no more. */
@Injectable()
export class AwayThisWeek {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly resources: Resources,
    private readonly clock: Clock,
  ) {}

  async list(): Promise<AwayJson> {
    const { actor, timeZone } = this.unit.call;
    const today = this.clock.today(timeZone);
    const from = addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
    const to = addDays(from, 6);
    const candidates = await this.unit.query<{ id: string; name: string; knowsDates: boolean }>(sql`
      SELECT person.id, person.name, ${knowsEmployment(actor)} IS TRUE AS "knowsDates"
      FROM employee person JOIN office ON office.id = person.office_id
      WHERE person.id IN (
          SELECT employee_id FROM leave_request
          WHERE state = ANY(${inForce}) AND start_date <= ${to} AND (end_date >= ${from} OR end_date IS NULL))
        AND ${sql.or(teamOf(actor), knowsLeaveOf(sql`person.id`, actor))}
        AND ${isShownTo(actor, from, to, this.clock.now())} AND ${this.resources.of(Employee).notErased('person')}
      ORDER BY ${teamOf(actor)} IS TRUE DESC, person.name, person.id LIMIT ${MOST_PEOPLE + 1}`);

    const listed = candidates.slice(0, MOST_PEOPLE);
    const calendars = await this.reader.calendars(listed.map(({ id }) => id));
    const week = { startDate: from, endDate: to, startsAtNoon: false, endsAtNoon: false };
    const people = listed.flatMap(({ id, name, knowsDates }) => {
      const calendar = calendars.get(id);
      if (!calendar) return [];
      const schedule = knowsDates ? calendar.schedule : asColleaguesSee(calendar.schedule, today);
      const spans = awaySpans(absencesInForce(calendar), schedule, week);
      return spans.length > 0 ? [{ id, name, spans }] : [];
    });
    return { from, to, people, complete: candidates.length <= MOST_PEOPLE };
  }
}
