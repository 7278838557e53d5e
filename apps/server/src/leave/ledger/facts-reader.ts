import { Injectable } from '@nestjs/common';
import { prepared, Problem, type Sql, sql, UnitOfWork } from 'keelson/core';
import type { EmploymentPeriod } from '../../people/terms/periods.js';
import { type Absence, type OpenPeriod, periodSoFar } from '../days/absence.js';
import { arrangementsOf, type Placement } from '../days/arrangements.js';
import { noPolicy } from '../policies/policy.js';
import { holdingDates } from '../requests/states.js';
import type { Entry, LeaveFacts, Opening, PersonalCalendar } from './facts.js';
import { Offices, type SharedFacts } from './offices.js';

/** One person's rows, as the statement below returns them. */
export interface StoredFacts
  extends
    EmploymentPeriod,
    Omit<Placement, 'from'>,
    Pick<LeaveFacts, 'employeeId' | 'birthDate' | 'overrides' | 'notices' | 'extensions' | 'entries'> {
  readonly absences: readonly (Omit<Absence, 'endDate'> & OpenPeriod)[];
  readonly enteredOn: string | null;
  readonly pastPeriods: readonly EmploymentPeriod[];
  readonly terms: readonly Placement[];
  readonly opening: Opening | null;
}

const list = (rows: Sql): Sql => sql`(SELECT coalesce(json_agg(item), '[]') FROM (${rows}) item)`;

const columns = sql`
  person.id AS "employeeId", hire_date AS "hireDate", end_date AS "endDate", entered_on AS "enteredOn",
  birth_date AS "birthDate", office_id AS "officeId", policy_id AS "policyId", work_week AS "workWeek",
  ${list(sql`
    SELECT hire_date AS "hireDate", end_date AS "endDate"
    FROM past_employment WHERE employee_id = person.id ORDER BY hire_date`)} AS "pastPeriods",
  ${list(sql`
    SELECT effective_on AS from, office_id AS "officeId", policy_id AS "policyId", work_week AS "workWeek"
    FROM employment_term WHERE employee_id = person.id ORDER BY effective_on NULLS FIRST`)} AS terms,
  ${list(sql`
    SELECT first_year AS "firstYear", last_year AS "lastYear", days_per_year AS "daysPerYear"
    FROM entitlement_override WHERE employee_id = person.id ORDER BY first_year`)} AS overrides,
  ${list(sql`
    SELECT as_of AS "asOf", days, carried_over AS "carriedOver",
      CASE WHEN keeps_included_grant THEN included_grant END AS "includedGrant"
    FROM opening_balance WHERE employee_id = person.id`)} -> 0 AS opening,
  ${list(sql`
    SELECT year, deadline, last_day AS "lastDay" FROM expiry_notice WHERE employee_id = person.id`)} AS notices,
  ${list(sql`
    SELECT year, last_day AS "lastDay" FROM leave_deadline WHERE employee_id = person.id`)} AS extensions,
  ${list(sql`
    SELECT id, type_code AS type, start_date AS "startDate", end_date AS "endDate",
      starts_at_noon AS "startsAtNoon", ends_at_noon AS "endsAtNoon", days, state = 'submitted' AS pending,
      request.sickness, uses_balance AS "usesBalance", paid_weeks AS "paidWeeks", pay_ends_on AS "payEndsOn",
      spell_days AS "spellDays"
    FROM leave_request request JOIN leave_type ON code = type_code
    WHERE employee_id = person.id AND state = ANY(${holdingDates}) ORDER BY start_date, id`)} AS absences`;

const ledger = (where: Sql): Sql =>
  list(sql`
  SELECT coalesce(reverses, kind) AS source, kind = 'reversal' AS reversal, year, date, days,
    request_id AS "requestId", policy_id AS "policyId", terms AS policy, type_code AS type, cause, reason,
    posted_on AS "postedOn", posted_by AS "postedBy"
  FROM leave_entry WHERE employee_id = person.id AND ${where} ORDER BY id`);

/** Reads people's facts, with the same few statements for any number of them. It checks nobody's rights. */
@Injectable()
export class FactsReader {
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

  async of(employeeId: string): Promise<LeaveFacts> {
    const facts = (await this.all([employeeId])).get(employeeId);
    if (!facts) throw Problem.notFound();
    return facts;
  }

  all(employeeIds: readonly string[]): Promise<Map<string, LeaveFacts>> {
    return this.read(employeeIds, ledger(sql`true`));
  }

  /** For callers who count days and ask for no balance. Most of a ledger is the days that were used. */
  withoutUse(employeeIds: readonly string[]): Promise<Map<string, LeaveFacts>> {
    return this.read(employeeIds, ledger(sql`coalesce(reverses, kind) <> 'use'`));
  }

  /** For callers who ask only who is away when, and so can do without the ledger. */
  calendars(employeeIds: readonly string[]): Promise<Map<string, PersonalCalendar>> {
    return this.read(employeeIds, sql`'[]'::json`);
  }

  private async read(employeeIds: readonly string[], entries: Sql): Promise<Map<string, LeaveFacts>> {
    if (employeeIds.length === 0) return new Map();
    const select = sql`SELECT ${columns}, ${entries} AS entries FROM employee person`;
    // For one person, planning takes longer than reading.
    const people = await this.unit.query<StoredFacts>(
      employeeIds.length === 1
        ? prepared(sql`${select} WHERE id = ${employeeIds[0]}`)
        : sql`${select} WHERE id = ANY(${employeeIds})`,
    );
    const places = people.flatMap((person) => [person, ...person.terms]);
    const shared = await this.offices.read(places.map(({ officeId }) => officeId));
    return new Map(people.map((person) => [person.employeeId, factsOf(person, shared)]));
  }
}

export function factsOf(person: StoredFacts, { office, policies, holidays }: SharedFacts): LeaveFacts {
  const { employeeId, birthDate, hireDate, endDate, officeId, policyId, workWeek, terms } = person;
  const { today } = office(officeId);
  // Someone whose terms never changed has none but those of their own row.
  const placements = terms.length > 0 ? terms : [{ from: null, officeId, policyId, workWeek }];
  const schedule = {
    periods: [...person.pastPeriods, { hireDate, endDate }],
    arrangements: arrangementsOf(placements, (id) => office(id).defaults),
    holidays,
  };
  return {
    employeeId,
    birthDate,
    today,
    // A row that was inserted with SQL has no date until its first entry.
    enteredOn: person.enteredOn ?? person.entries[0]?.postedOn ?? today,
    schedule,
    policies,
    overrides: person.overrides,
    opening: person.opening ?? undefined,
    notices: person.notices,
    extensions: person.extensions,
    absences: person.absences.map((absence) =>
      Object.assign(absence, periodSoFar(absence, { today, schedule })),
    ),
    entries: person.entries.filter(({ type }) => !type).map(withEveryRule),
    typeCredits: person.entries.filter(({ type }) => type),
  };
}

function withEveryRule(entry: Entry): Entry {
  return entry.policy ? { ...entry, policy: { ...noPolicy, ...entry.policy } } : entry;
}
