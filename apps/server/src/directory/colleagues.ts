import { Injectable } from '@nestjs/common';
import { Clock, folded, type ListJson, Problem, Resources, type Sql, sql, UnitOfWork } from 'keelson/core';
import { Employee } from '../people/employee.entity.js';
import { employedDuring } from '../people/terms/periods.js';
import { dateIn } from '../people/zones/date-in.js';
import type { ChartNodeJson, ColleagueJson } from './api.js';
import { AwayToday } from './away-today.js';
import { cursorAfter, placeOf } from './cursor.js';

export interface Paging {
  readonly limit: number;
  readonly cursor?: string;
  readonly total: boolean;
}

type Row = Omit<ChartNodeJson, 'away'> & { today: string; rank: number };

const MOST_WORDS = 10;
const MOST_LEVELS = 100;
const shown = sql`id, name, job_title AS "jobTitle", department, email, today,
  json_build_object('id', office_id, 'label', office) AS office`;
const chart = sql`(
  SELECT listed.*, coalesce(reports, 0) AS reports, (reports IS NULL)::integer AS rank
  FROM listed LEFT JOIN (SELECT manager_id AS id, count(*)::integer AS reports FROM listed GROUP BY 1) team USING (id))`;

/** The people employed today. Every caller gets the same, whatever else their roles let them read. */
@Injectable()
export class Colleagues {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly clock: Clock,
    private readonly awayToday: AwayToday,
  ) {}

  async search(words: string, paging: Paging): Promise<ListJson<ColleagueJson>> {
    const matches = (words.normalize('NFC').match(/\S+/g) ?? [])
      .slice(0, MOST_WORDS)
      .map((word) => sql`strpos(searched, ${folded(word)}) > 0`);
    // The offset has each person's text folded once, and not for each word.
    const text = folded(sql`concat_ws(' ', name, job_title, department, office, email)`);
    const everyone = sql`(SELECT *, ${text} AS searched, 0 AS reports, 0 AS rank FROM listed OFFSET 0)`;
    const page = await this.page(everyone, sql.and(...matches), paging);
    return { ...page, items: page.items.map(({ reports: _, ...colleague }) => colleague) };
  }

  /** One level of the chart, managers first. At the top is whoever has no manager among the people listed. */
  level(managerId: string | undefined, paging: Paging): Promise<ListJson<ChartNodeJson>> {
    const where = managerId
      ? sql`manager_id = (SELECT id FROM listed WHERE id = ${managerId})`
      : sql`NOT EXISTS (SELECT FROM listed manager WHERE manager.id = entry.manager_id)`;
    return this.page(chart, where, paging);
  }

  /** A person's managers from the top down, and then the person. */
  async lineTo(id: string): Promise<ChartNodeJson[]> {
    const rows = await this.unit.query<Row>(sql`
      WITH RECURSIVE ${this.listed()}, line AS (
        SELECT id, manager_id AS above, 1 AS height FROM listed WHERE id = ${id}
        UNION ALL
        SELECT listed.id, manager_id, height + 1 FROM line JOIN listed ON listed.id = above
        WHERE height < ${MOST_LEVELS})
      SELECT ${shown}, reports, rank FROM line JOIN ${chart} entry USING (id) ORDER BY height DESC`);
    if (rows.length === 0) throw Problem.notFound();
    return this.present(rows);
  }

  private async page(from: Sql, where: Sql, paging: Paging): Promise<ListJson<ChartNodeJson>> {
    const { limit, cursor, total } = paging;
    const place = cursor === undefined ? undefined : placeOf(cursor);
    const order = sql`rank, ${folded(sql`name`)}, id`;
    const isAfter = !place || sql`(${order}) > (${place.rank}, ${folded(place.name)}, ${place.id})`;
    const rows = await this.unit.query<Row & { total: number }>(sql`
      WITH ${this.listed()} SELECT ${shown}, reports, rank, total FROM (
        SELECT * FROM (SELECT *, count(*) OVER ()::integer AS total FROM ${from} entry WHERE ${where}) found
        WHERE ${isAfter} ORDER BY ${order} LIMIT ${limit + 1}) page
      ORDER BY ${order}`);

    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      items: await this.present(rows.slice(0, limit)),
      nextCursor: last ? cursorAfter(last) : null,
      ignored: [],
      total: total ? (rows[0]?.total ?? 0) : undefined,
    };
  }

  /** Defines `listed`. It has only what may be shown, so no search or order can reach anything else. */
  private listed(): Sql {
    const today = sql`office.today`;
    // The offset has each office's date worked out once, and not for each person.
    return sql`listed AS (
      SELECT person.id, person.name, job_title, department, email, manager_id, office_id, office.name AS office, today
      FROM employee person
      JOIN (SELECT id, name, ${dateIn(sql`time_zone`, this.clock.now())} AS today FROM office OFFSET 0) office
        ON office.id = person.office_id
      WHERE ${sql.and(employedDuring(today, today), this.resources.of(Employee).notErased('person'))})`;
  }

  private async present(rows: readonly Row[]): Promise<ChartNodeJson[]> {
    const away = await this.awayToday.among(rows);
    return rows.map(({ id, name, jobTitle, department, office, email, reports }) => {
      return { id, name, jobTitle, department, office, email, away: away.has(id), reports };
    });
  }
}
