import { Injectable } from '@nestjs/common';
import {
  Clock,
  type ListJson,
  ReadLog,
  ResourceGate,
  Resources,
  type Sql,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { knowsLeaveOf } from '../leave/access.js';
import { addDays } from '../leave/days/dates.js';
import { LeaveRequest } from '../leave/requests/leave-request.entity.js';
import { inForce } from '../leave/requests/states.js';
import { Employee } from '../people/employee.entity.js';
import { knownRows } from '../reports/known-rows.js';
import { pageOf, type Paging } from '../reports/paging.js';
import type { Topic, WatchedJson } from './api.js';
import { ExpiringDays } from './expiring-days.js';

// The cards' descriptions state these numbers.
const DAYS_BACK = 7;
const DAYS_AHEAD = 30;
const DAYS_WITHOUT_CERTIFICATE = 3;
const CERTIFICATE_DAYS_BACK = 90;

const dates = {
  starters: { field: 'hireDate', back: DAYS_BACK },
  leavers: { field: 'endDate', back: DAYS_BACK },
  'probation-ends': { field: 'probationEndDate', back: 0 },
} as const;

/** What HR has to see coming, soonest first. */
@Injectable()
export class WatchLists {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly expiring: ExpiringDays,
    private readonly readLog: ReadLog,
    private readonly clock: Clock,
  ) {}

  async page(topic: Topic, paging: Paging): Promise<ListJson<WatchedJson>> {
    const resource = this.resources.of<object>(topic === 'missing-certificates' ? LeaveRequest : Employee);
    this.gate.enter(resource, 'read');
    this.unit.annotate({ screen: 'home' });
    const page = await this.read(topic, paging);
    this.readLog.note(
      resource.model.name,
      page.items.map(({ id }) => id),
    );
    return page;
  }

  private async read(topic: Topic, paging: Paging): Promise<ListJson<WatchedJson>> {
    const { actor, timeZone } = this.unit.call;
    const today = this.clock.today(timeZone);
    if (topic === 'expiring-days')
      return this.expiring.page(sql.and(this.people(), knowsLeaveOf(sql`person.id`, actor)), today, paging);
    const list = topic === 'missing-certificates' ? this.certificates(today) : this.dated(topic, today);
    const rows = await this.unit.query<WatchedJson>(
      sql`${list} ORDER BY date, label, id OFFSET ${paging.cursor} LIMIT ${paging.limit + 1}`,
    );
    return pageOf(rows, paging);
  }

  private dated(topic: keyof typeof dates, today: string): Sql {
    const { field, back } = dates[topic];
    const date = this.resources.of(Employee).columns('person')[field];
    return sql`
      SELECT person.id, person.name AS label, office.name AS office, ${date} AS date
      FROM employee person JOIN office ON office.id = person.office_id
      WHERE ${date} BETWEEN ${addDays(today, -back)} AND ${addDays(today, DAYS_AHEAD)}
        AND (person.end_date < ${date}) IS NOT TRUE AND ${this.people(field)}`;
  }

  /** Reports that follow each other without a day between them count as one sickness. */
  private certificates(today: string): Sql {
    const { actor } = this.unit;
    const requests = this.resources.of(LeaveRequest);
    const since = addDays(today, -CERTIFICATE_DAYS_BACK);
    const files = requests.fields.filter(({ name }) => name === 'certificates');
    return sql`
      WITH report AS (
        SELECT id, employee_id, start_date, end_date, certificate_received,
          greatest(start_date, coalesce(end_date, ${today})) AS last,
          ${sql.or(...files.map((field) => sql`${requests.value(field, actor, 'request')} <> '[]'`))} IS TRUE AS uploaded,
          start_date > lag(end_date) OVER (PARTITION BY employee_id ORDER BY start_date, starts_at_noon) + 1 AS after_gap
        FROM leave_request request
        WHERE sickness AND state = ANY(${inForce})
          AND (end_date >= ${addDays(since, -DAYS_WITHOUT_CERTIFICATE)} OR end_date IS NULL)
          AND ${knownRows(requests, actor, 'request', ['type', 'certificateReceived'])}),
      numbered AS (
        SELECT *, count(*) FILTER (WHERE after_gap) OVER (PARTITION BY employee_id ORDER BY start_date) AS spell FROM report),
      measured AS (
        SELECT *, max(last) OVER spells - min(start_date) OVER spells + 1 AS length
        FROM numbered WINDOW spells AS (PARTITION BY employee_id, spell))
      SELECT measured.id, person.name AS label, office.name AS office, start_date AS date, measured.end_date AS "endDate", uploaded
      FROM measured JOIN employee person ON person.id = employee_id JOIN office ON office.id = person.office_id
      WHERE length > ${DAYS_WITHOUT_CERTIFICATE} AND NOT certificate_received AND start_date <= ${today} AND last >= ${since}
        AND ${this.people()}`;
  }

  private people(...fields: (keyof Employee)[]): Sql {
    const employees = this.resources.of(Employee);
    return sql.and(
      knownRows(employees, this.unit.actor, 'person', ['name', 'office', ...fields]),
      employees.notErased('person'),
    );
  }
}
