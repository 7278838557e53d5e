import { type Sql, sql } from 'keelson/core';
import { daysIn, type Question } from './question.js';

/**
 * Counts working time without a row for each person and day. It is `workedHalves` in SQL, and a test holds the two
 * together.
 *
 * The half days of the period are numbered from 0. People with the same office and work week share a pattern, and the
 * patterns lie end to end in one array of running totals. Any stretch then costs one subtraction.
 */
export class WorkingTime {
  constructor(private readonly question: Question) {}

  /** For a `WITH`: `rostered` is `stint` with the place in the array at which its pattern starts. */
  get tables(): Sql {
    const { from, on } = this.question;
    const halves = sql`${daysIn(from, on) * 2}::integer`;
    return sql`
      rostered AS MATERIALIZED (
        SELECT *, (dense_rank() OVER (ORDER BY office_id, work_week) - 1)::integer * ${halves} + 1 AS pattern FROM stint),
      half_day AS (
        SELECT pattern + half AS place, holiday.id IS NULL AND ARRAY[weekday, weekday || suffix] && coalesce(
          own.work_week,
          (SELECT work_week FROM past_office WHERE office_id = office.id AND until > day ORDER BY until LIMIT 1),
          office.work_week) AS works
        FROM (SELECT DISTINCT pattern, office_id, work_week FROM rostered) own
        JOIN office ON office.id = own.office_id
        CROSS JOIN (
          SELECT half, ${from}::date + half / 2 AS day, to_char((${from}::date + half / 2)::timestamp, 'dy') AS weekday,
            (ARRAY['_am', '_pm'])[half % 2 + 1] AS suffix, (ARRAY['morning', 'afternoon'])[half % 2 + 1] AS half_name
          FROM generate_series(0, ${halves} - 1) half) halves
        LEFT JOIN holiday ON holiday.office_id = office.id AND holiday.date = day AND holiday.part IN ('full', half_name)),
      running AS MATERIALIZED (
        SELECT 0 || array_agg(total ORDER BY place) AS totals
        FROM (SELECT place, sum(works::integer) OVER (ORDER BY place)::integer AS total FROM half_day) summed)`;
  }

  /** The number of a day's morning, or of its afternoon. */
  startOf(date: Sql, atNoon: Sql = sql`false`): Sql {
    return sql`((${date} - ${this.question.from}::date) * 2 + ${atNoon}::integer)`;
  }

  /** The number of the half day that follows a day, or its morning. */
  endOf(date: Sql, atNoon: Sql = sql`false`): Sql {
    return sql`((${date} - ${this.question.from}::date) * 2 + 2 - ${atNoon}::integer)`;
  }

  /** The half days that the rostered `stint` works from `start` up to `end`. Neither may reach beyond the period. */
  halvesWorked(start: Sql, end: Sql): Sql {
    const before = (half: Sql): Sql => sql`(SELECT totals FROM running)[stint.pattern + ${half}]`;
    return sql`greatest(0, ${before(end)} - ${before(start)})`;
  }
}
