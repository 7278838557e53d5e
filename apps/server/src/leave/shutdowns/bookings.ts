import { Injectable } from '@nestjs/common';
import { type Actor, Batches, Problem, Resources, type Sql, sql, UnitOfWork } from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { Employee } from '../../people/employee.entity.js';
import { isOwnRecord } from '../../people/own-record.js';
import { employedDuring } from '../../people/terms/periods.js';
import { employeeIdOf, isHrOf } from '../access.js';
import type { Period } from '../api.js';
import { Corrections, worksAtOffice } from '../corrections/corrections.js';
import { FactsReader } from '../ledger/facts-reader.js';
import type { LeaveType } from '../policies/leave-type.entity.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { leaveFlow } from '../requests/leave-flow.js';
import { inForce } from '../requests/states.js';
import { type Closure, closureOf, openSpans } from './open-spans.js';
import type { Shutdown } from './shutdown.entity.js';

/** A request's version once it has been inserted and booked. */
const AS_BOOKED = 2;

interface BookedSpan extends Period {
  readonly employeeId: string;
  readonly typeCode: string;
  readonly shutdownId: string;
}

/** Whom the actor may not book: themselves, for paid days that cost no balance. */
export function leftOut(employeeId: Sql, { paid, usesBalance }: LeaveType, actor: Actor): Sql {
  return sql.and(paid && !usesBalance, isOwnRecord(employeeId, actor));
}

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
    const type = await this.types.of(shutdown);
    const people = await this.corrections.lockWhere(
      sql.and(
        worksAtOffice([officeId]),
        employedDuring(startDate, endDate),
        isHrOf(sql`person.id`, this.unit.actor),
        sql`NOT ${leftOut(sql`person.id`, type, this.unit.actor)}`,
        this.resources.of(Employee).notErased('person'),
      ),
    );
    // Whoever has had their booking cancelled or shortened is meant to work, unless a move did that.
    const changed = await this.unit.query<{ id: string }>(sql`
      SELECT employee_id AS id FROM leave_request
      WHERE shutdown_id = ${id} AND version > ${AS_BOOKED} + released::integer`);
    const exempt = new Set(changed.map((person) => person.id));
    const closure = closureOf(officeId, type, [shutdown]);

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

  /** Stores them as approved leave, and returns the requests' ids. The corrections then count their days. */
  async insert(spans: readonly BookedSpan[]): Promise<string[]> {
    const drafts = await this.unit.query<{ id: string }>(sql`
      INSERT INTO leave_request
        (employee_id, start_date, end_date, starts_at_noon, ends_at_noon, type_code, shutdown_id, days)
      SELECT span.*, 0 FROM json_to_recordset(${JSON.stringify(spans)}) AS span (
        "employeeId" uuid, "startDate" date, "endDate" date, "startsAtNoon" boolean, "endsAtNoon" boolean,
        "typeCode" text, "shutdownId" uuid)
      RETURNING id`);
    const ids = drafts.map(({ id }) => id);
    await this.workflows.imposeAll(leaveFlow, ids, 'book');
    return ids;
  }

  private async bookFor(
    people: readonly string[],
    { id, typeCode }: Shutdown,
    closure: Closure,
  ): Promise<string[]> {
    const spans = [...(await this.reader.calendars(people))].flatMap(([employeeId, calendar]) =>
      openSpans(closure, calendar).map((span) => ({ ...span, employeeId, typeCode, shutdownId: id })),
    );
    const ids = await this.insert(spans);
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
