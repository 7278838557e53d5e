import { Injectable } from '@nestjs/common';
import { Batches, ReadLog, sql, UnitOfWork } from 'keelson/core';
import { isHrOf } from '../access.js';
import type { BookingsJson, Named } from '../api.js';
import { totalDays } from '../days/dates.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { spend } from '../ledger/spending.js';
import { isLimited } from '../ledger/type-limits.js';
import { leaveYearsOf } from '../ledger/years.js';
import type { LeaveType } from '../policies/leave-type.entity.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { leftAfterwards } from '../requests/cover.js';
import { inForce } from '../requests/states.js';
import { leftOut } from './bookings.js';
import { closureOf, openSpans } from './open-spans.js';
import type { Shutdown } from './shutdown.entity.js';

interface Booked {
  employee: Named;
  days: number;
  requestIds: string[];
}

const named = sql`json_build_object('id', person.id, 'label', person.name)`;

/** Reads what a shutdown has booked from the stored requests, so that a preview shows what a save leaves. */
@Injectable()
export class BookingSummary {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly readLog: ReadLog,
    private readonly batches: Batches,
  ) {}

  /** `among` narrows it to some of its requests. */
  async of(shutdown: Shutdown, among?: readonly string[]): Promise<BookingsJson> {
    const booked = await this.unit.query<Booked>(sql`
      SELECT ${named} AS employee, sum(days) AS days, array_agg(request.id::text) AS "requestIds"
      FROM leave_request request JOIN employee person ON person.id = employee_id
      WHERE shutdown_id = ${shutdown.id} AND state = ANY(${inForce}) AND ${isHrOf(sql`person.id`, this.unit.actor)}
        AND ${!among || sql`request.id = ANY(${among})`}
      GROUP BY person.id ORDER BY person.name, person.id`);
    const type = await this.types.of(shutdown);
    const belowZero = await this.belowZero(shutdown, type, booked);
    const leavesOutCaller = !shutdown.takenBack && (await this.leavesOutCaller(shutdown, type));
    const waiting = shutdown.takenBack ? [] : await this.waiting(shutdown);

    this.unit.annotate({ screen: 'leave-balances' });
    this.readLog.note(
      'Employee',
      belowZero.map(({ employee }) => employee.id),
    );
    this.readLog.note(
      'LeaveRequest',
      waiting.map(({ id }) => id),
    );
    return { people: booked.length, days: totalDays(booked), belowZero, waiting, leavesOutCaller };
  }

  private async leavesOutCaller(shutdown: Shutdown, type: LeaveType): Promise<boolean> {
    const own = await this.unit.query<{ id: string }>(
      sql`SELECT id FROM employee person WHERE ${leftOut(sql`person.id`, type, this.unit.actor)}`,
    );
    const calendars = await this.reader.calendars(own.map(({ id }) => id));
    const closure = closureOf(shutdown.officeId, type, [shutdown]);
    return [...calendars.values()].some((calendar) => openSpans(closure, calendar).length > 0);
  }

  private async belowZero(
    shutdown: Shutdown,
    type: LeaveType,
    booked: readonly Booked[],
  ): Promise<BookingsJson['belowZero']> {
    if (!type.usesBalance && !isLimited(type)) return [];
    const found: BookingsJson['belowZero'] = [];
    for await (const batch of this.batches.of(booked)) {
      const factsById = await this.reader.all(batch.map(({ employee }) => employee.id));
      for (const { employee, days, requestIds } of batch) {
        const facts = factsById.get(employee.id);
        if (!facts || days === 0) continue;
        // Most people are covered, and this finds that out at a fraction of the cost.
        const through = leaveYearsOf(facts).of(shutdown.endDate);
        if (type.usesBalance && spend(facts, facts.absences, { through }).overdraft === 0) continue;

        const own = facts.absences.filter(({ id }) => requestIds.includes(id));
        const left = Math.min(...own.map((absence) => leftAfterwards(facts, absence, type)?.available ?? 0));
        if (left < 0) found.push({ employee, days, left });
      }
    }
    return found;
  }

  private waiting({ officeId, startDate, endDate }: Shutdown): Promise<BookingsJson['waiting']> {
    return this.unit.query(sql`
      SELECT request.id, ${named} AS employee, start_date AS "startDate", request.end_date AS "endDate",
        starts_at_noon AS "startsAtNoon", ends_at_noon AS "endsAtNoon"
      FROM leave_request request JOIN employee person ON person.id = employee_id
      WHERE state = 'submitted' AND NOT sickness AND start_date <= ${endDate} AND request.end_date >= ${startDate}
        AND person.office_id = ${officeId} AND ${isHrOf(sql`person.id`, this.unit.actor)}
      ORDER BY person.name, start_date`);
  }
}
