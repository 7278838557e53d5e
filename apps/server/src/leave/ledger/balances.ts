import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import { Problem, ReadLog, readKey, Resources, sql, UnitOfWork } from 'keelson/core';
import { Employee } from '../../people/employee.entity.js';
import { employeeIdOf, knowsLeaveOf } from '../access.js';
import type { BalanceJson, StatementLine } from '../api.js';
import { firstDayOf, later } from '../days/dates.js';
import { HrPowers } from '../hr-powers.js';
import { LeaveTypes } from '../policies/leave-types.js';
import { EarlierAbsences } from '../requests/earlier-absences.js';
import type { LeaveFacts } from './facts.js';
import { FactsReader } from './facts-reader.js';
import { balanceOn, notYetGranted } from './balance.js';
import { Ledger } from './ledger.js';
import { statement } from './statement.js';
import { isLimited, leftOfType } from './type-limits.js';
import { lastBookableYear, leaveYearsOf, openedOn } from './years.js';

interface Adjustment {
  readonly days: number;
  readonly reason: string;
  readonly date?: string;
  /** The code of a type with its own balance. */
  readonly type?: string;
}

/** One person's balance, for those who may know it. Dates default to today at the person's office. */
@Injectable()
export class Balances {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly reader: FactsReader,
    private readonly ledger: Ledger,
    private readonly types: LeaveTypes,
    private readonly earlier: EarlierAbsences,
    private readonly readLog: ReadLog,
    private readonly trail: AuditTrail,
    private readonly hr: HrPowers,
  ) {}

  async balance(id: string, on?: string): Promise<BalanceJson> {
    const facts = await this.facts(id);
    return this.present(facts, on ?? facts.today);
  }

  async entries(id: string, on?: string): Promise<StatementLine[]> {
    const facts = await this.facts(id);
    const lines = statement(facts, on ?? facts.today);
    const users = await this.unit.query<{ id: string; name: string; displayName: string }>(sql`
      SELECT account.id, account.name, coalesce(employee.name, account.display_name) AS "displayName"
      FROM app_user account LEFT JOIN employee ON employee.id = account.employee_id
      WHERE account.id::text = ANY(${lines.map(({ postedBy }) => postedBy)})`);
    // A cause can tell of sickness from before a manager's time, and so would a gap among the causes.
    const hidesCauses = (await this.earlier.hiddenAmong([facts.employeeId])).size > 0;
    return lines.map((stored) => {
      const line = hidesCauses ? { ...stored, cause: undefined } : stored;
      const user = users.find(({ id }) => id === line.postedBy);
      return user ? { ...line, postedBy: user.name, postedByName: user.displayName } : line;
    });
  }

  async adjust(id: string, { days, reason, date: given, type }: Adjustment): Promise<BalanceJson> {
    const facts = await this.facts(id);
    const { employeeId, today } = facts;
    if (!(await this.hr.over(employeeId)))
      throw new Problem(
        403,
        employeeId === employeeIdOf(this.unit.actor) ? 'own_balance' : 'outside_offices',
      );
    const date = given ?? later(today, openedOn(facts));
    const year = leaveYearsOf(facts).of(date);
    if (type !== undefined && !(await this.types.byCode()).get(type)?.ownBalance)
      throw Problem.invalid({ field: 'type', code: 'no_own_balance' });
    if (date < openedOn(facts) || date >= firstDayOf(lastBookableYear(facts) + 1)) {
      const params = { from: openedOn(facts), year: lastBookableYear(facts) };
      throw Problem.invalid({ field: 'date', code: 'outside_ledger', params });
    }
    await this.reader.lock([employeeId]);
    const adjustment = { source: 'adjustment', year, date, days, reason, type, reversal: false } as const;
    await this.ledger.post([{ facts, postings: [adjustment] }], 'adjustment');
    // More or fewer days can change which year a day of leave is charged to.
    await this.ledger.settle([employeeId], 'adjustment');
    this.trail.record({
      kind: 'action',
      action: 'adjust_leave',
      model: 'Employee',
      record: employeeId,
      reason,
    });
    return this.present(await this.reader.of(employeeId), date);
  }

  private async present(facts: LeaveFacts, on: string): Promise<BalanceJson> {
    const { actor } = this.unit;
    const types = [...(await this.types.byCode()).values()].filter((type) => type.active && isLimited(type));
    const byType = types.map((type) => {
      return { type: type.code, label: this.types.name(type), available: leftOfType(facts, type, on) };
    });
    if (employeeIdOf(actor) === facts.employeeId || (await this.hr.over(facts.employeeId)))
      return { ...balanceOn(facts, on), byType };
    // A manager could otherwise ask about one year after another, and find the year of a fiftieth birthday.
    // What is left of a type would tell them of absences from before their time.
    const ageless = notYetGranted({ ...facts, birthDate: null }, on);
    return { ...balanceOn(facts, on), notYetGranted: ageless, byType: [] };
  }

  private async facts(given: string): Promise<LeaveFacts> {
    const id = readKey(given, this.resources.of(Employee).key);
    const [known] = await this.unit.query<{ id: string }>(
      sql`SELECT id FROM employee person WHERE id = ${id} AND ${knowsLeaveOf(sql`person.id`, this.unit.actor)}`,
    );
    if (!known) throw Problem.notFound();
    this.unit.annotate({ screen: 'leave-balance' });
    this.readLog.note('Employee', [known.id]);
    return this.reader.of(known.id);
  }
}
