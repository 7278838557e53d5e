import { type Sql, sql } from 'keelson/core';
import { inForce } from '../../leave/requests/states.js';
import { dateIn } from '../../people/zones/date-in.js';
import { firstShared, holdsLastDay, lastShared, type Measure, type Setting, sharesDays } from './measures.js';
import { WorkingTime } from './working-time.js';

export function workingDays({ question }: Setting): Measure {
  const time = new WorkingTime(question);
  return {
    from: sql`rostered stint JOIN part ON ${sharesDays}`,
    amount: sql`${time.halvesWorked(time.startOf(firstShared), time.endOf(lastShared))} / 2::float8`,
  };
}

/** As in `absenceAt`, sickness takes the place of leave from the balance, but gives way to other leave. */
export function sickDays({ question, knownRequest, now }: Setting): Measure {
  const time = new WorkingTime(question);
  const start = sql`greatest(${time.startOf(firstShared)}, ${time.startOf(sql`sick.first`, sql`sick.starts_at_noon`)})`;
  const end = sql`least(${time.endOf(lastShared)}, ${time.endOf(sql`sick.last`, sql`sick.ends_at_noon`)})`;
  const displaced = time.halvesWorked(
    sql`greatest(${start}, ${time.startOf(sql`other.start_date`, sql`other.starts_at_noon`)})`,
    sql`least(${end}, ${time.endOf(sql`other.end_date`, sql`other.ends_at_noon`)})`,
  );
  return {
    from: sql`rostered stint CROSS JOIN LATERAL (${sicknessInStint(knownRequest, now)}) sick
      JOIN part ON ${sharesDays} AND part.first <= sick.last AND part.last >= sick.first`,
    amount: sql`(${time.halvesWorked(start, end)} - (
      SELECT coalesce(sum(${displaced}), 0) FROM leave_request other
      WHERE other.employee_id = stint.employee_id AND other.start_date <= sick.last AND other.end_date >= sick.first
        AND other.state = ANY(${inForce}) AND NOT other.sickness
        AND other.type_code IN (SELECT code FROM leave_type WHERE NOT uses_balance))) / 2::float8`,
    request: sql`sick.id`,
  };
}

/** As in `periodSoFar`, sickness without an end runs to today, and not on into a later employment. */
function sicknessInStint(knownRequest: Sql, now: Date): Sql {
  const today = sql`(SELECT ${dateIn(sql`time_zone`, now)} FROM employee JOIN office ON office.id = office_id
    WHERE employee.id = request.employee_id)`;
  // `OFFSET 0` keeps this a lookup by index for each stint.
  return sql`
    SELECT id, start_date AS first, coalesce(end_date, greatest(start_date, ${today})) AS last,
      starts_at_noon, ends_at_noon AND end_date IS NOT NULL AS ends_at_noon
    FROM leave_request request
    WHERE employee_id = stint.employee_id AND sickness AND state = ANY(${inForce}) AND start_date <= stint.last
      AND coalesce(end_date >= stint.first, NOT EXISTS (
        SELECT FROM past_employment past WHERE past.employee_id = request.employee_id
          AND past.end_date >= request.start_date AND past.end_date < stint.hire_date))
      AND ${knownRequest}
    OFFSET 0`;
}

/** For a `WITH`: `holding` is each `stint` of the day, with that person's balance. */
export function holdings({ question: { on } }: Setting): Sql {
  const isUse = sql`coalesce(reverses, kind) = 'use'`;
  return sql`
    holding AS MATERIALIZED (
      SELECT stint.*, ledger.* FROM stint, LATERAL (
        SELECT round(sum(held)::numeric, 2) AS untaken, -sum(later) FILTER (WHERE granted) AS booked
        FROM (
          SELECT sum(days) FILTER (WHERE date <= ${on}) AS held, sum(days) FILTER (WHERE date > ${on} AND ${isUse}) AS later,
            bool_or(date <= ${on} AND NOT ${isUse}) AS granted
          FROM leave_entry WHERE employee_id = stint.employee_id AND type_code IS NULL GROUP BY year) years) ledger)`;
}

const holders = sql`holding stint JOIN part ON ${holdsLastDay}`;

export const untaken = (): Measure => ({ from: holders, amount: sql`stint.untaken` });

export const booked = (): Measure => ({ from: holders, amount: sql`stint.booked` });
