import { Injectable } from '@nestjs/common';
import { Clock, Resources, sql, UnitOfWork } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { isInGroup } from '../../people/groups/group.js';
import { dateIn } from '../../people/zones/date-in.js';
import type { Half } from '../api.js';
import { asColleaguesSee, isShownTo, knowsEmployment } from '../calendar/who-is-shown.js';
import { covers, workedHalves } from '../days/count-days.js';
import { type CalendarDay, earlier, later } from '../days/dates.js';
import type { PersonalCalendar } from '../ledger/facts.js';
import { FactsReader } from '../ledger/facts-reader.js';
import type { TeamMinimum } from './team-minimum.entity.js';

/** Half a day that someone wants off. */
export interface Gap extends CalendarDay {
  readonly half: Half;
  readonly employeeId: string;
}

export type Minimum = Pick<TeamMinimum, 'officeId' | 'managerId' | 'department' | 'people'>;

const READ_AT_ONCE = 100;

/** Who is at work, from nothing but what the team calendar shows the actor. */
@Injectable()
export class Presence {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly resources: Resources,
    private readonly clock: Clock,
  ) {}

  /** These people's working time, and their absences that are in force. */
  async calendars(ids: readonly string[]): Promise<Map<string, PersonalCalendar>> {
    const stored = await this.reader.calendars(ids);
    const people = await this.unit.query<{ id: string; today: string; knowsDates: boolean }>(sql`
      SELECT person.id, ${dateIn(sql`office.time_zone`, this.clock.now())} AS today,
        ${knowsEmployment(this.unit.actor)} IS TRUE AS "knowsDates"
      FROM employee person JOIN office ON office.id = person.office_id WHERE person.id = ANY(${ids})`);

    const seen = new Map<string, PersonalCalendar>();
    for (const { id, today, knowsDates } of people) {
      const { schedule, absences = [] } = stored.get(id) ?? {};
      if (!schedule) continue;
      seen.set(id, {
        schedule: knowsDates ? schedule : asColleaguesSee(schedule, today),
        absences: absences.filter(({ pending }) => !pending),
      });
    }
    return seen;
  }

  /** The gaps in which too few of the others in a team would be at work. */
  async uncovered(minimum: Minimum, gaps: readonly Gap[]): Promise<Set<Gap>> {
    if (gaps.length === 0) return new Set();
    const dates = gaps.map(({ date }) => date);
    const isShown = isShownTo(this.unit.actor, dates.reduce(earlier), dates.reduce(later), this.clock.now());
    // As constants, these let PostgreSQL choose an index.
    const team = sql`(SELECT ${minimum.officeId}::uuid, ${minimum.managerId}::uuid, ${minimum.department}::text)
      AS team (office_id, manager_id, department)`;
    const membersAfter = (last?: string): Promise<{ id: string }[]> =>
      this.unit.query(sql`
        SELECT person.id FROM ${team}, employee person JOIN office ON office.id = person.office_id
        WHERE ${isInGroup(sql`team`)} AND ${isShown}
          AND ${sql.and(this.resources.of(Employee).notErased('person'), !last || sql`person.id > ${last}`)}
        ORDER BY person.id LIMIT ${READ_AT_ONCE}`);

    // Of a large team, only as many are read as it takes to cover every gap.
    const missing = new Map(gaps.map((gap) => [gap, minimum.people]));
    let ids: string[] = [];
    do {
      ids = (await membersAfter(ids.at(-1))).map(({ id }) => id);
      for (const [id, calendar] of await this.calendars(ids)) {
        for (const [gap, count] of missing) {
          if (id === gap.employeeId || !isAtWork(calendar, gap)) continue;
          if (count > 1) missing.set(gap, count - 1);
          else missing.delete(gap);
        }
      }
    } while (ids.length === READ_AT_ONCE && missing.size > 0);
    return new Set(missing.keys());
  }
}

function isAtWork({ schedule, absences }: PersonalCalendar, gap: Gap): boolean {
  return workedHalves(schedule, gap).includes(gap.half) && !absences.some((absence) => covers(absence, gap));
}
