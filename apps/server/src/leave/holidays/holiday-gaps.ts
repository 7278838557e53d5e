import { Injectable } from '@nestjs/common';
import { Clock, Directory, sql, UnitOfWork } from 'keelson/core';
import { Job, type JobHandler } from 'keelson/jobs';
import { officeInReach, reachesOffice } from '../../people/reach.js';
import { stillEmployed } from '../../users/user-directory.js';
import type { HolidayGap } from '../api.js';
import { LeaveMail } from '../mail/leave-mail.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { dateIn } from '../../people/zones/date-in.js';

/** Next year's holidays are asked for from the start of September. */
const DAYS_AHEAD = 122;

@Injectable()
export class HolidayGaps {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
  ) {}

  /** Of the actor's offices, those with staff that have no holidays for this year, or for a year that begins soon. */
  find(): Promise<HolidayGap[]> {
    const now = this.clock.now();
    const today = dateIn(sql`time_zone`, now);
    return this.unit.read(sql`
      SELECT json_build_object('id', office.id, 'label', office.name) AS office, year
      FROM office, generate_series(
        extract(year FROM ${today})::integer, extract(year FROM ${today} + ${DAYS_AHEAD}::integer)::integer) year
      WHERE EXISTS (SELECT FROM employee WHERE office_id = office.id AND ${stillEmployed(sql`employee`, sql`office`, now)})
        AND NOT EXISTS (SELECT FROM holiday WHERE office_id = office.id AND extract(year FROM date) = year)
        AND ${officeInReach(sql`office.id`, this.unit.actor)}
      ORDER BY year, office.name`);
  }
}

@Job('leave.warn-of-missing-holidays', { schedule: { cron: '0 12 1 * *' } })
export class WarnOfMissingHolidays implements JobHandler {
  constructor(
    private readonly gaps: HolidayGaps,
    private readonly directory: Directory,
    private readonly mail: LeaveMail,
  ) {}

  async run(): Promise<void> {
    const gaps = await this.gaps.find();
    for (const user of await this.directory.withPermission(MANAGE_LEAVE)) {
      const offices = gaps
        .filter(({ office }) => reachesOffice(user, office.id))
        .map(({ office, year }) => `${office.label} ${year}`);
      if (offices.length > 0) await this.mail.warnOfMissingHolidays(user, offices.join(', '));
    }
  }
}
