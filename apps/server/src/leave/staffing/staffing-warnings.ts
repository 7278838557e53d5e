import { Injectable } from '@nestjs/common';
import { type FieldError, Problems, sql, UnitOfWork } from 'keelson/core';
import { type CardFact, InboxFacts } from 'keelson/workflow';
import { isInGroup } from '../../people/groups/group.js';
import { knowsRequest } from '../access.js';
import { covers, workedHalves } from '../days/count-days.js';
import { eachDay } from '../days/dates.js';
import type { Period } from '../api.js';
import { leaveFlow } from '../requests/leave-flow.js';
import type { LeaveRequest } from '../requests/leave-request.entity.js';
import { type Gap, type Minimum, Presence } from './presence.js';

type Wish = Period & { readonly employeeId: string };

/** A blocked period or a minimum, with those of the people asking to whom it applies. */
interface Rule {
  id: string;
  name: string;
  askers: string[];
}

const DAYS_NAMED = 5;

/** Says where leave would fall in a blocked period, or leave a team short. It names no colleague. */
@Injectable()
export class StaffingWarnings {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly presence: Presence,
    private readonly problems: Problems,
  ) {}

  async of(wish: Wish): Promise<FieldError[]> {
    return (await this.ofAll([wish])).flat();
  }

  /** Those of each request that waits for its first approval. */
  async ofRequests(requests: readonly LeaveRequest[]): Promise<{ code: string; message: string }[][]> {
    // Nobody chooses when to be ill. But to someone who may not know the type, a missing warning would give it away.
    const isKnown = knowsRequest(
      { id: sql`request.id`, employeeId: sql`request.employee_id` },
      this.unit.actor,
    );
    const wishes = await this.unit.query<Wish & { id: string }>(sql`
      SELECT id, employee_id AS "employeeId", start_date AS "startDate", coalesce(end_date, start_date) AS "endDate",
        starts_at_noon AS "startsAtNoon", ends_at_noon AS "endsAtNoon"
      FROM leave_request request
      WHERE id = ANY(${requests.map(({ id }) => id)}) AND state = 'submitted' AND (sickness AND ${isKnown}) IS NOT TRUE`);
    const warnings = await this.ofAll(wishes);

    return requests.map(({ id }) =>
      (warnings[wishes.findIndex((wish) => wish.id === id)] ?? []).map((warning) => {
        const { code, message } = this.problems.describe(warning, this.unit.call.locale);
        return { code, message };
      }),
    );
  }

  @InboxFacts(leaveFlow)
  async facts(requests: LeaveRequest[]): Promise<CardFact[][]> {
    return (await this.ofRequests(requests)).map((warnings) =>
      warnings.map(({ code, message }) => ({ label: `leave.fact.${code}`, value: message, warning: true })),
    );
  }

  private async ofAll(wishes: readonly Wish[]): Promise<FieldError[][]> {
    if (wishes.length === 0) return [];
    const askers = [...new Set(wishes.map(({ employeeId }) => employeeId))];
    const applying = sql`rule JOIN employee person ON person.id = ANY(${askers}) AND ${isInGroup(sql`rule`)}`;
    const columns = sql`rule.id, rule.name, array_agg(person.id::text) AS askers`;
    const periods = await this.unit.query<Rule & { from: string; to: string }>(sql`
      SELECT ${columns}, rule.start_date AS from, rule.end_date AS to FROM blocked_period ${applying}
      WHERE rule.end_date >= ANY(${wishes.map(({ startDate }) => startDate)}::date[])
      GROUP BY rule.id ORDER BY rule.start_date, rule.name`);
    const minimums = await this.unit.query<Rule & Minimum>(sql`
      SELECT ${columns}, people, rule.office_id AS "officeId", rule.manager_id AS "managerId", rule.department
      FROM team_minimum ${applying} GROUP BY rule.id ORDER BY rule.name`);
    if (periods.length + minimums.length === 0) return wishes.map(() => []);

    const gapsByWish = await this.gapsOf(wishes, askers);
    const under = ({ askers }: Rule): Gap[] =>
      gapsByWish.flat().filter(({ employeeId }) => askers.includes(employeeId));
    const breaches = periods.map((period) => {
      const gaps = new Set(under(period).filter(({ date }) => date >= period.from && date <= period.to));
      return { code: 'blocked_period', params: { name: period.name }, gaps };
    });
    for (const minimum of minimums) {
      const params = { name: minimum.name, people: minimum.people };
      breaches.push({
        code: 'below_minimum',
        params,
        gaps: await this.presence.uncovered(minimum, under(minimum)),
      });
    }

    return gapsByWish.map((own) =>
      breaches.flatMap(({ code, params, gaps }) => {
        const dates = [...new Set(own.filter((gap) => gaps.has(gap)).map(({ date }) => date))];
        return dates.length > 0
          ? { field: 'startDate', code, params: { ...params, days: this.listed(dates) } }
          : [];
      }),
    );
  }

  private async gapsOf(wishes: readonly Wish[], askers: readonly string[]): Promise<Gap[][]> {
    const calendars = await this.presence.calendars(askers);
    return wishes.map((wish) => {
      const { employeeId, startDate, endDate } = wish;
      const schedule = calendars.get(employeeId)?.schedule;
      return eachDay(startDate, endDate)
        .flatMap((day) =>
          (schedule ? workedHalves(schedule, day) : []).map((half) => ({ ...day, half, employeeId })),
        )
        .filter((gap) => covers(wish, gap));
    });
  }

  private listed(dates: readonly string[]): string {
    const format = new Intl.DateTimeFormat(this.unit.call.locale, {
      day: 'numeric',
      month: 'short',
      timeZone: 'UTC',
    });
    const named = dates.slice(0, DAYS_NAMED).map((date) => format.format(new Date(date)));
    return named.join(', ') + (dates.length > DAYS_NAMED ? ` (+${dates.length - DAYS_NAMED})` : '');
  }
}
