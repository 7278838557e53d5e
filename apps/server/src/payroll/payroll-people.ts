import { Injectable } from '@nestjs/common';
import { Batches, hydrate, Resources, sql, UnitOfWork } from 'keelson/core';
import { monthEnds } from '../leave/days/dates.js';
import { FactsReader } from '../leave/ledger/facts-reader.js';
import { LeaveTypes } from '../leave/policies/leave-types.js';
import { Employee } from '../people/employee.entity.js';
import { firstTerm } from '../people/terms/history.js';
import { TermStore } from '../people/terms/term-store.js';
import { datedFacts } from './facts/dated-facts.js';
import { type Facts, replay, type Update } from './facts/facts.js';
import { nextUpdate } from './facts/next-update.js';
import { HandoverStore } from './handover-store.js';

export interface OfficeMonth {
  readonly officeId: string;
  readonly month: string;
  readonly isClosed: boolean;
  /** Whether the month before is closed. */
  readonly followsOn: boolean;
}

export interface PayrollPerson {
  readonly id: string;
  /** Whether the actor may know their pay. */
  readonly isInReach: boolean;
  /** What the earlier months have handed over. */
  readonly handedOver: Facts;
  readonly update: Update;
}

/** Works out each person's part in a hand-over: as it was frozen, or as it would be if the month were closed now. */
@Injectable()
export class PayrollPeople {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly store: HandoverStore,
    private readonly leave: FactsReader,
    private readonly terms: TermStore,
    private readonly types: LeaveTypes,
    private readonly batches: Batches,
  ) {}

  /** It includes people beyond the actor's reach, since what is frozen must not depend on who closes. */
  async *inBatches(at: OfficeMonth): AsyncGenerator<PayrollPerson[]> {
    for await (const batch of this.batches.of(await this.everAt(at.officeId))) {
      const ids = batch.map(({ id }) => id);
      const stored = await this.store.updates(at.officeId, at.month, ids);
      const handedOver = new Map(
        ids.map((id) => [id, replay(stored.get(id)!.filter(({ month }) => month < at.month))]),
      );
      const frozen = (id: string): Update | undefined =>
        stored.get(id)!.find(({ month }) => month === at.month);
      const live = at.isClosed ? undefined : await this.liveUpdates(at, handedOver);
      yield batch.map((person) => ({
        ...person,
        handedOver: handedOver.get(person.id)!,
        update: live?.get(person.id) ?? frozen(person.id) ?? { known: [], changes: [] },
      }));
    }
  }

  private everAt(officeId: string): Promise<Pick<PayrollPerson, 'id' | 'isInReach'>[]> {
    const { actor } = this.unit;
    const employees = this.resources.of(Employee);
    const reveals = ['salary', 'iban'].map((name) => employees.revealable(employees.field(name)!, actor));
    return this.unit.query(sql`
      SELECT ${employees.id()} AS id, ${sql.and(employees.scope(actor), ...reveals)} IS TRUE AS "isInReach"
      FROM ${employees.from()} WHERE ${sql.and(employees.notErased())} AND ${employees.id()} IN (
        SELECT id FROM employee WHERE office_id = ${officeId}
        UNION SELECT employee_id FROM employment_term WHERE office_id = ${officeId}
        UNION SELECT employee_id FROM payroll_entry JOIN payroll_handover handover ON handover.id = handover_id
          WHERE office_id = ${officeId})
      ORDER BY 1`);
  }

  private async liveUpdates(
    { officeId, month, followsOn }: OfficeMonth,
    handedOver: ReadonlyMap<string, Facts>,
  ): Promise<Map<string, Update>> {
    const { from: firstDay, to } = monthEnds(month);
    const ids = [...handedOver.keys()];
    const rows = await this.unit.query(sql`
      SELECT id, name, staff_number, iban, department, job_title, salary FROM employee WHERE id = ANY(${ids})`);
    const calendars = await this.leave.calendars(ids);
    const hasLeft = (id: string): boolean =>
      calendars.get(id)?.schedule.periods.some(({ endDate }) => endDate !== null && endDate <= to) ?? false;
    const leavers = await this.leave.all(ids.filter(hasLeft));
    const histories = await this.terms.histories(ids);
    const types = [...(await this.types.byCode()).values()];
    const unpaidTypes = new Set(types.filter(({ paid }) => !paid).map(({ code }) => code));

    const updates = new Map<string, Update>();
    for (const employee of rows.map((row) => hydrate(this.resources.of(Employee).model, row))) {
      const { id, name, staffNumber, iban } = employee;
      const [calendar, history] = [calendars.get(id), histories.get(id)];
      if (!calendar || !history) continue;
      const terms = history.terms.length > 0 ? history.terms : [firstTerm(employee)];
      const dated = datedFacts({ calendar, leaver: leavers.get(id), terms, unpaidTypes }, officeId, to);
      const undated = new Map([
        ['person', JSON.stringify([name, staffNumber])],
        ['iban', JSON.stringify(iban?.unmask() ?? null)],
      ]);
      updates.set(id, nextUpdate({ handedOver: handedOver.get(id)!, dated, undated, firstDay, followsOn }));
    }
    return updates;
  }
}
