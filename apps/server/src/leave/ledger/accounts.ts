import { Injectable } from '@nestjs/common';
import { Problem, type Sql, sql, UnitOfWork } from 'keelson/core';
import type { Holiday, PastArrangement, Schedule } from '../days/schedule.js';
import { holdingDates } from '../requests/states.js';
import type { Account, Opening, PersonalCalendar } from './account.js';
import { Offices, type Placement } from './offices.js';

type Stored = Placement &
  Omit<Account, 'today' | 'schedule' | 'terms' | 'opening'> & {
    past: PastArrangement[];
    opening: Opening | null;
  };

const list = (rows: Sql): Sql => sql`(SELECT coalesce(json_agg(item), '[]') FROM (${rows}) item)`;

const facts = sql`
  person.id AS "employeeId", hire_date AS "hireDate", end_date AS "endDate",
  office_id AS "officeId", policy_id AS "policyId", work_week AS "workWeek",
  ${list(sql`
    SELECT until, office_id AS "officeId", work_week AS "workWeek", share, days_per_year AS "daysPerYear"
    FROM past_arrangement WHERE employee_id = person.id ORDER BY until`)} AS past,
  ${list(sql`
    SELECT first_year AS "firstYear", last_year AS "lastYear", days_per_year AS "daysPerYear"
    FROM entitlement_override WHERE employee_id = person.id ORDER BY first_year`)} AS overrides,
  ${list(sql`
    SELECT as_of AS "asOf", days, carried_over AS "carriedOver", included_grant AS "includedGrant"
    FROM opening_balance WHERE employee_id = person.id`)} -> 0 AS opening,
  ${list(sql`
    SELECT year, deadline, last_day AS "lastDay" FROM expiry_notice WHERE employee_id = person.id`)} AS notices,
  ${list(sql`
    SELECT id, type_code AS type, start_date AS "startDate", end_date AS "endDate",
      starts_at_noon AS "startsAtNoon", ends_at_noon AS "endsAtNoon", days, state = 'submitted' AS pending,
      request.sickness, uses_balance AS "usesBalance"
    FROM leave_request request JOIN leave_type ON code = type_code
    WHERE employee_id = person.id AND state = ANY(${holdingDates}) ORDER BY start_date, id`)} AS absences`;

const entries = list(sql`
  SELECT coalesce(reverses, kind) AS source, kind = 'reversal' AS reversal, year, date, days,
    request_id AS "requestId", terms, cause, reason, posted_on AS "postedOn", posted_by AS "postedBy"
  FROM leave_entry WHERE employee_id = person.id ORDER BY id`);

/** Reads accounts, with the same few statements for any number of people. It checks nobody's rights. */
@Injectable()
export class Accounts {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly offices: Offices,
  ) {}

  /** Whatever changes a person's leave holds this lock first, so that their changes happen one at a time. */
  async lock(employeeIds: readonly string[]): Promise<void> {
    await this.unit.query(
      sql`SELECT FROM employee WHERE id = ANY(${employeeIds}) ORDER BY id FOR NO KEY UPDATE`,
    );
  }

  async of(employeeId: string): Promise<Account> {
    const account = (await this.all([employeeId])).get(employeeId);
    if (!account) throw Problem.notFound();
    return account;
  }

  all(employeeIds: readonly string[]): Promise<Map<string, Account>> {
    return this.read(employeeIds, entries);
  }

  /** For callers who ask only who is away when, and so can do without the ledger. */
  calendars(employeeIds: readonly string[]): Promise<Map<string, PersonalCalendar>> {
    return this.read(employeeIds, sql`'[]'::json`);
  }

  private async read(employeeIds: readonly string[], ledger: Sql): Promise<Map<string, Account>> {
    if (employeeIds.length === 0) return new Map();
    const people = await this.unit.query<Stored>(
      sql`SELECT ${facts}, ${ledger} AS entries FROM employee person WHERE id = ANY(${employeeIds})`,
    );
    const standingOf = await this.offices.standings();
    const holidays = await this.holidays(people.flatMap((person) => [person, ...person.past]));
    return new Map(
      people.map((person) => {
        const { today, arrangement, terms } = standingOf(person);
        const schedule = { current: arrangement, past: person.past, holidays };
        return [
          person.employeeId,
          { ...person, today, terms, schedule, opening: person.opening ?? undefined },
        ];
      }),
    );
  }

  private async holidays(places: readonly { officeId: string }[]): Promise<Schedule['holidays']> {
    const rows = await this.unit.query<{ office: string; days: Record<string, Holiday> }>(sql`
      SELECT office_id AS office, json_object_agg(date, json_build_object('part', part, 'name', name)) AS days
      FROM holiday WHERE office_id = ANY(${[...new Set(places.map(({ officeId }) => officeId))]})
      GROUP BY office_id`);
    return new Map(rows.map(({ office, days }) => [office, new Map(Object.entries(days))]));
  }
}
