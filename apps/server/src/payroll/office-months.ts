import { Injectable } from '@nestjs/common';
import { Clock, Problem, Resources, sql, UnitOfWork } from 'keelson/core';
import { addMonths } from '../leave/days/dates.js';
import { Office } from '../people/office.entity.js';
import type { PayrollOffices } from './api.js';
import { type ClosedMonth, HandoverStore } from './handover-store.js';
import type { OfficeMonth } from './payroll-people.js';

export interface MonthState extends OfficeMonth {
  readonly officeName: string;
  readonly closed?: ClosedMonth;
  readonly nextToClose?: string;
  /** The code of the problem that closing it now would be. */
  readonly notClosable?: 'month_not_begun' | 'month_out_of_turn';
  readonly isReopenable: boolean;
}

interface OfficeRow {
  id: string;
  label: string;
  zone: string;
  lastClosed: string | null;
}

const monthAfter = (month: string): string => addMonths(`${month}-01`, 1).slice(0, 7);

/** Which offices the actor hands over for, and how far each has come. Months are closed in order. */
@Injectable()
export class OfficeMonths {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly store: HandoverStore,
    private readonly clock: Clock,
  ) {}

  async offices(): Promise<PayrollOffices> {
    const items = (await this.inReach()).map(({ id, label, zone, lastClosed }) => {
      return { id, label, month: lastClosed ? monthAfter(lastClosed) : this.currentMonth(zone) };
    });
    return { items };
  }

  async state(officeId: string, month: string): Promise<MonthState> {
    const office = (await this.inReach()).find(({ id }) => id === officeId.toLowerCase());
    if (!office) throw Problem.notFound();
    const all = await this.store.closedMonths(office.id);
    const closed = all.find((each) => each.month === month);
    const nextToClose = all.length > 0 ? monthAfter(all.at(-1)!.month) : undefined;
    const isOutOfTurn = nextToClose !== undefined && nextToClose !== month;
    return {
      officeId: office.id,
      officeName: office.label,
      month,
      closed,
      isClosed: closed !== undefined,
      followsOn: nextToClose === month,
      nextToClose,
      notClosable: isOutOfTurn
        ? 'month_out_of_turn'
        : month > this.currentMonth(office.zone)
          ? 'month_not_begun'
          : undefined,
      isReopenable: closed !== undefined && closed === all.at(-1) && !closed.downloaded,
    };
  }

  /** Like `state`, and nobody else can change it until the unit ends. */
  async locked(officeId: string, month: string): Promise<MonthState> {
    await this.store.lock(officeId.toLowerCase());
    return this.state(officeId, month);
  }

  /** Everyone can read every office, so it is the rule for editing one that says whose it is. */
  private inReach(): Promise<OfficeRow[]> {
    const offices = this.resources.of(Office);
    const { id, name, timeZone } = offices.columns();
    return this.unit.query<OfficeRow>(sql`
      SELECT ${id} AS id, ${name} AS label, ${timeZone} AS zone,
        (SELECT max(month) FROM payroll_handover WHERE office_id = ${id}) AS "lastClosed"
      FROM ${offices.from()} WHERE ${sql.and(offices.editable(this.unit.actor))} ORDER BY ${name}`);
  }

  private currentMonth(zone: string): string {
    return this.clock.today(zone).slice(0, 7);
  }
}
