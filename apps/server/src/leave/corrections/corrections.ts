import { Injectable } from '@nestjs/common';
import { Batches, type Sql, sql, UnitOfWork } from 'keelson/core';
import type { Cause } from '../api.js';
import { daysCharged } from '../days/absence.js';
import { totalDays } from '../days/dates.js';
import { payEndsOf, spellDaysOf } from '../days/spells.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { Ledger, type SettleOptions, type Settlement } from '../ledger/ledger.js';
import { Impacts, type Recount } from './impacts.js';
import { readAhead } from './read-ahead.js';

type Recounted = Recount['requests'][number] & { employeeId: string };

interface CorrectionOptions extends SettleOptions {
  /** Requests that the change has cancelled, for its preview. */
  readonly cancelled?: readonly Omit<Recounted, 'daysAfter'>[];
}

/** For `lockWhere`: those who are, were or will be at one of these offices. */
export function worksAtOffice(ids: readonly string[]): Sql {
  return sql`(office.id = ANY(${ids}) OR person.id IN (SELECT employee_id FROM employment_term WHERE office_id = ANY(${ids})))`;
}

/** For `lockWhere`: those to whom one of these policies may apply on some day. */
export function mayFollowPolicy(ids: readonly string[]): Sql {
  const offices = sql`
    SELECT id FROM office WHERE policy_id = ANY(${ids}) UNION SELECT office_id FROM past_office WHERE policy_id = ANY(${ids})`;
  return sql`(person.policy_id = ANY(${ids}) OR office.id IN (${offices}) OR person.id IN (
    SELECT employee_id FROM employment_term WHERE policy_id = ANY(${ids}) OR office_id IN (${offices})))`;
}

/** Brings requests and ledgers into line after something that they were counted from has changed. */
@Injectable()
export class Corrections {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly ledger: Ledger,
    private readonly impacts: Impacts,
    private readonly batches: Batches,
  ) {}

  /** Locks the people who meet a condition on `person` and `office`, and returns their ids. */
  async lockWhere(condition: Sql): Promise<string[]> {
    const people = await this.unit.query<{ id: string }>(sql`
      SELECT person.id FROM employee person JOIN office ON office.id = person.office_id
      WHERE ${condition} ORDER BY person.id FOR NO KEY UPDATE OF person`);
    return people.map(({ id }) => id);
  }

  async apply(
    employeeIds: readonly string[],
    cause: Cause,
    { cancelled = [], ...options }: CorrectionOptions = {},
  ): Promise<void> {
    const ids = [...new Set(employeeIds)];
    if (ids.length === 0) return;
    await this.reader.lock(ids);
    for await (const people of readAhead(this.batches.of(ids.sort()), (batch) => this.reader.all(batch))) {
      const settlements = await this.ledger.settleLocked([...people.values()], cause, options);
      const recounted = [
        ...cancelled.map((each) => ({ ...each, daysAfter: 0 })),
        ...(await this.recount(settlements)),
      ];
      this.impacts.note(
        settlements.map(({ facts: { employeeId, entries }, postings }) => ({
          employeeId,
          before: totalDays(entries),
          after: totalDays([...entries, ...postings]),
          requests: recounted.filter((request) => request.employeeId === employeeId),
        })),
      );
    }
  }

  /** The three columns are read-only and stay out of the trail, so a request keeps its version and its approvals. */
  private async recount(settlements: readonly Settlement[]): Promise<Recounted[]> {
    const changed = settlements.flatMap(({ facts: { employeeId, absences, schedule } }) => {
      const [spellDays, payEnds] = [spellDaysOf(absences, schedule), payEndsOf(absences, schedule)];
      return absences.flatMap((absence) => {
        const { id } = absence;
        const days = daysCharged(absence, absences, schedule);
        const inARow = spellDays.get(id) ?? days;
        const counted = {
          id,
          days,
          spellDays: inARow > days ? inARow : null,
          payEndsOn: payEnds.get(id) ?? null,
        };
        const same = (['days', 'spellDays', 'payEndsOn'] as const).every(
          (key) => counted[key] === absence[key],
        );
        return same ? [] : [{ ...absence, employeeId, daysAfter: days, counted }];
      });
    });
    if (changed.length === 0) return [];
    await this.unit.query(sql`
      UPDATE leave_request request SET days = counted.days, spell_days = "spellDays", pay_ends_on = "payEndsOn"
      FROM json_to_recordset(${JSON.stringify(changed.map(({ counted }) => counted))})
        AS counted (id uuid, days float8, "spellDays" float8, "payEndsOn" date)
      WHERE request.id = counted.id`);
    return changed.filter(({ days, daysAfter }) => days !== daysAfter);
  }
}
