import { Injectable } from '@nestjs/common';
import { Batches, Problem, Resources, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { Employee } from '../../people/employee.entity.js';
import { employedDuring } from '../../people/terms/periods.js';
import { employeeIdOf, isHrOf } from '../access.js';
import { Corrections, worksAtOffice } from '../corrections/corrections.js';
import { periodOf } from '../days/count-days.js';
import { eachDay } from '../days/dates.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { leaveFlow } from '../requests/leave-flow.js';
import { inForce } from '../requests/states.js';
import { type Closure, openSpans } from './open-spans.js';
import type { Shutdown } from './shutdown.entity.js';

/** A request's version once it has been inserted and booked. */
const AS_BOOKED = 2;

/** Books and cancels the leave of a shutdown, with a few statements for each batch of people. */
@Injectable()
export class Bookings {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly reader: FactsReader,
    private readonly types: LeaveTypes,
    private readonly corrections: Corrections,
    private readonly workflows: Workflows,
    private readonly batches: Batches,
  ) {}

  /** Books whatever working time is still open, so a second run adds nothing. Returns the new requests' ids. */
  async book(shutdown: Shutdown): Promise<string[]> {
    const { id, officeId, startDate, endDate } = shutdown;
    const people = await this.corrections.lockWhere(
      sql.and(
        worksAtOffice([officeId]),
        employedDuring(startDate, endDate),
        isHrOf(sql`person.id`, this.unit.actor),
        this.resources.of(Employee).notErased('person'),
      ),
    );
    // Whoever has had their booking cancelled or shortened is meant to work.
    const changed = await this.unit.query<{ id: string }>(
      sql`SELECT employee_id AS id FROM leave_request WHERE shutdown_id = ${id} AND version > ${AS_BOOKED}`,
    );
    const exempt = new Set(changed.map((person) => person.id));
    const { usesBalance } = await this.types.of(shutdown);
    const closure = { ...periodOf(shutdown), officeId, usesBalance, days: eachDay(startDate, endDate) };

    const booked: string[] = [];
    for await (const batch of this.batches.of(people.filter((person) => !exempt.has(person))))
      booked.push(...(await this.bookFor(batch, shutdown, closure)));
    await this.refuseOwnLeave(shutdown);
    return booked;
  }

  async takeBack(shutdownIds: readonly string[]): Promise<void> {
    const booked = sql`leave_request WHERE shutdown_id = ANY(${shutdownIds})`;
    const people = await this.corrections.lockWhere(sql`person.id IN (SELECT employee_id FROM ${booked})`);
    const requests = await this.unit.query<{ id: string }>(
      sql`SELECT id FROM ${booked} AND state = ANY(${inForce})`,
    );
    await this.workflows.imposeAll(
      leaveFlow,
      requests.map(({ id }) => id),
      'take_back',
    );
    await this.corrections.apply(people, 'cancellation');
  }

  private async bookFor(people: readonly string[], shutdown: Shutdown, closure: Closure): Promise<string[]> {
    const spans = [...(await this.reader.calendars(people))].flatMap(([employeeId, calendar]) =>
      openSpans(closure, calendar).map((span) => ({ ...span, employeeId })),
    );
    // The corrections count the days.
    const drafts = await this.unit.query<{ id: string }>(sql`
      INSERT INTO leave_request
        (employee_id, start_date, end_date, starts_at_noon, ends_at_noon, days, type_code, shutdown_id)
      SELECT span.*, 0, ${shutdown.typeCode}, ${shutdown.id} FROM json_to_recordset(${JSON.stringify(spans)})
        AS span ("employeeId" uuid, "startDate" date, "endDate" date, "startsAtNoon" boolean, "endsAtNoon" boolean)
      RETURNING id`);
    const ids = drafts.map(({ id }) => id);
    await this.workflows.imposeAll(leaveFlow, ids, 'book');
    await this.corrections.apply(
      spans.map(({ employeeId }) => employeeId),
      'approval',
    );
    return ids;
  }

  /** HR is booked along with everyone else. For them alone, it would be leave that they approved themselves. */
  private async refuseOwnLeave({ id }: Shutdown): Promise<void> {
    const [row] = await this.unit.query<{ alone: boolean | null }>(sql`
      SELECT bool_and(employee_id = ${employeeIdOf(this.unit.actor)}) AS alone
      FROM leave_request WHERE shutdown_id = ${id}`);
    if (row?.alone) throw Problem.invalid({ field: 'office', code: 'own_shutdown' });
  }
}
