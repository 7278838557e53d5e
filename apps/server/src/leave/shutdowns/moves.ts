import { Injectable } from '@nestjs/common';
import { Batches, sql, UnitOfWork } from 'keelson/core';
import { AfterTransition, BeforeTransition, type Move, Workflows } from 'keelson/workflow';
import type { Period } from '../api.js';
import { Corrections } from '../corrections/corrections.js';
import { eachDay } from '../days/dates.js';
import { arrangementOn } from '../days/schedule.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { leaveFlow } from '../requests/leave-flow.js';
import { inForce } from '../requests/states.js';
import { Bookings } from './bookings.js';
import { closureOf, openSpans } from './open-spans.js';

/** Leave of a shutdown that is in force, or that was `released` because the person was at another office. */
interface Booking extends Period {
  readonly id: string;
  readonly employeeId: string;
  readonly shutdownId: string;
  readonly officeId: string;
  readonly typeCode: string;
  readonly days: number;
  readonly released: boolean;
}

/** Keeps a shutdown's leave to people's days at its office, also when a move is entered, corrected or cancelled later. */
@Injectable()
export class Moves {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly bookings: Bookings,
    private readonly corrections: Corrections,
    private readonly workflows: Workflows,
    private readonly batches: Batches,
  ) {}

  /** Their rows must be locked. */
  async follow(employeeIds: readonly string[]): Promise<void> {
    for await (const batch of this.batches.of(employeeIds)) {
      const all = await this.bookingsOf(batch);
      const cancelled = await this.release(all.filter(({ released }) => !released));
      const rebooked = await this.rebook([...all.filter(({ released }) => released), ...cancelled]);
      const people = [...cancelled.map(({ employeeId }) => employeeId), ...rebooked];
      await this.corrections.apply(people, 'arrangement', { cancelled });
    }
  }

  @BeforeTransition(leaveFlow, 'release')
  markReleased({ changes }: Move<typeof leaveFlow>): void {
    changes.released = true;
  }

  /** Someone is let work, so the days that a move released before must not come back over that. */
  @AfterTransition(leaveFlow, 'approve')
  async forgetReleased({ record: { shutdownId, employeeId } }: Move<typeof leaveFlow>): Promise<void> {
    if (!shutdownId) return;
    await this.unit.query(sql`
      UPDATE leave_request SET released = false
      WHERE released AND shutdown_id = ${shutdownId} AND employee_id = ${employeeId}`);
  }

  private bookingsOf(employeeIds: readonly string[]): Promise<Booking[]> {
    return this.unit.query(sql`
      SELECT request.id, employee_id AS "employeeId", shutdown_id AS "shutdownId", office_id AS "officeId",
        request.type_code AS "typeCode", request.start_date AS "startDate", request.end_date AS "endDate",
        request.starts_at_noon AS "startsAtNoon", request.ends_at_noon AS "endsAtNoon", days, released
      FROM leave_request request JOIN shutdown ON shutdown.id = shutdown_id
      WHERE employee_id = ANY(${employeeIds}) AND NOT taken_back AND (released OR state = ANY(${inForce}))`);
  }

  /** Cancels those that have a day at another office, and returns them. */
  private async release(bookings: readonly Booking[]): Promise<Booking[]> {
    const calendars = await this.reader.calendars(bookings.map(({ employeeId }) => employeeId));
    const elsewhere = bookings.filter(({ employeeId, officeId, startDate, endDate }) => {
      const { schedule } = calendars.get(employeeId)!;
      return eachDay(startDate, endDate).some(
        ({ date }) => arrangementOn(schedule, date).officeId !== officeId,
      );
    });
    await this.workflows.imposeAll(
      leaveFlow,
      elsewhere.map(({ id }) => id),
      'release',
    );
    return elsewhere;
  }

  /** Books the released days on which people are at that office after all. Returns who was booked. */
  private async rebook(released: readonly Booking[]): Promise<string[]> {
    if (released.length === 0) return [];
    const types = await this.types.byCode();
    const calendars = await this.reader.calendars(released.map(({ employeeId }) => employeeId));
    const spans = [...calendars].flatMap(([employeeId, calendar]) => {
      const own = released.filter((booking) => booking.employeeId === employeeId);
      const shutdowns = new Map(own.map((booking) => [booking.shutdownId, booking]));
      return [...shutdowns.values()].flatMap(({ shutdownId, officeId, typeCode }) => {
        const periods = own.filter((booking) => booking.shutdownId === shutdownId);
        const closure = closureOf(officeId, types.get(typeCode)!, periods);
        return openSpans(closure, calendar).map((span) => ({ ...span, employeeId, shutdownId, typeCode }));
      });
    });
    await this.bookings.insert(spans);
    return spans.map(({ employeeId }) => employeeId);
  }
}
