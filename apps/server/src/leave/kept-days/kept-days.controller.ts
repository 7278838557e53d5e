import { Controller, Get, HttpCode, Post } from '@nestjs/common';
import { Batches, Describe, JsonBody, Permission, Problem, ReadLog, sql, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import { inReach } from '../../people/reach.js';
import { employeeIdOf } from '../access.js';
import { type KeptDaysRow, keptDaysSchema, type Named } from '../api.js';
import { calendarDate } from '../days/date-input.js';
import { addDays, later } from '../days/dates.js';
import { HrPowers } from '../hr-powers.js';
import { GRACE_DAYS } from '../ledger/expiry.js';
import { FactsReader } from '../ledger/facts-reader.js';
import { Ledger } from '../ledger/ledger.js';
import { lastBookableYear } from '../ledger/years.js';
import { MANAGE_LEAVE } from '../permissions.js';
import { inForce } from '../requests/states.js';
import { keptDaysOf } from './kept-days.js';

const newDeadline = z.strictObject({ employee: z.uuid(), year: z.int(), lastDay: calendarDate });

@Controller('api/leave/kept-days')
@Permission(MANAGE_LEAVE)
export class KeptDaysController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly reader: FactsReader,
    private readonly ledger: Ledger,
    private readonly readLog: ReadLog,
    private readonly hr: HrPowers,
    private readonly batches: Batches,
  ) {}

  @Get()
  @Describe(
    'Days that did not expire because of a long absence. Those without a new deadline come first',
    keptDaysSchema,
  )
  async list(): Promise<{ items: KeptDaysRow[] }> {
    const people = await this.unit.query<Named & { staffNumber: string; office: string }>(sql`
      SELECT person.id, person.name AS label, staff_number AS "staffNumber", office.name AS office
      FROM employee person JOIN office ON office.id = person.office_id
      WHERE ${inReach(sql`person.id`, this.unit.actor)} AND person.id IN (
        SELECT employee_id FROM leave_request JOIN leave_type ON code = type_code
        WHERE state = ANY(${inForce}) AND NOT uses_balance
        UNION SELECT employee_id FROM leave_deadline)
      ORDER BY person.name, person.id`);
    const items: KeptDaysRow[] = [];
    for await (const batch of this.batches.of(people)) {
      const factsById = await this.reader.all(batch.map(({ id }) => id));
      for (const { id, label, ...person } of batch) {
        const facts = factsById.get(id);
        for (const kept of facts ? keptDaysOf(facts) : [])
          items.push({ employee: { id, label }, ...person, ...kept });
      }
    }
    this.unit.annotate({ screen: 'leave-balances' });
    this.readLog.note('Employee', [...new Set(items.map(({ employee }) => employee.id))]);
    return { items: items.toSorted((a, b) => Number(a.setByHr) - Number(b.setByHr)) };
  }

  @Post()
  @HttpCode(204)
  @Describe('Set the last day on which a person can take the days that were kept from a year')
  async setDeadline(
    @JsonBody(newDeadline) { employee, year, lastDay }: z.output<typeof newDeadline>,
  ): Promise<void> {
    const id = employee.toLowerCase();
    if (id === employeeIdOf(this.unit.actor)) throw new Problem(403, 'own_balance');
    if (!(await this.hr.over(id))) throw Problem.notFound();
    await this.reader.lock([id]);
    const facts = await this.reader.of(id);
    const kept = keptDaysOf(facts).find((each) => each.year === year);
    if (!kept) throw Problem.invalid({ field: 'year', code: 'nothing_kept' });
    const earliest = addDays(facts.today, GRACE_DAYS);
    const range = {
      from: kept.setByHr ? earliest : later(earliest, addDays(kept.deadline, 1)),
      year: lastBookableYear(facts),
    };
    if (lastDay < range.from || lastDay > `${range.year}-12-31`)
      throw Problem.invalid({ field: 'lastDay', code: 'outside_ledger', params: range });
    await this.unit.query(sql`
      INSERT INTO leave_deadline (employee_id, year, last_day) VALUES (${employee}, ${year}, ${lastDay})
      ON CONFLICT (employee_id, year) DO UPDATE SET last_day = excluded.last_day`);
    // The order in which years expire decides which one a day of leave is charged to.
    await this.ledger.settle([facts.employeeId], 'deadline');
  }
}
