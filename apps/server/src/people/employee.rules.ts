import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Employee } from './employee.entity.js';
import { OfficeDates } from './office-dates.js';
import { ReportingLines } from './reporting-lines.js';

const FIRST_YEAR = 1900;
const YEARS_AHEAD = 5;

/** A change, with the date at the person's office. */
interface Dated {
  readonly change: Change<Employee>;
  readonly after: Employee;
  readonly today: string;
}

/** Refuses dates and managers that cannot be right. */
@RulesFor(Employee)
export class EmployeeRules implements RecordRules<Employee> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly dates: OfficeDates,
    private readonly lines: ReportingLines,
  ) {}

  async check(changes: readonly Change<Employee>[]): Promise<void> {
    for (const change of changes) {
      if (change.values.salary?.unmask().amount.startsWith('-'))
        change.reject('salary', 'too_small', { min: 0 });
      // Only when it is set: after a rehire, the earlier employment's date stays behind.
      const { probationEndDate } = change.values;
      if (probationEndDate && change.touches('probationEndDate') && probationEndDate < change.after.hireDate)
        change.reject('probationEndDate', 'probation_before_hire');
    }
    const relevant = changes.filter(
      (change) => change.effectiveOn || change.touches('hireDate', 'endDate', 'birthDate', 'managerId'),
    );
    if (relevant.length === 0) return;
    const todayAt = await this.dates.today();
    const dated = relevant.map((change): Dated => {
      const { after } = change;
      return { change, after, today: todayAt((change.before ?? after).officeId) };
    });
    for (const each of dated) {
      checkDates(each);
      if (!each.change.before) each.change.values.enteredOn = each.today;
    }
    await this.checkAgainstPeriods(dated.filter(({ change }) => change.before));
    await this.checkManagers(dated);
  }

  private async checkAgainstPeriods(changes: readonly Dated[]): Promise<void> {
    if (changes.length === 0) return;
    const rows = await this.unit.query<{ id: string; first: string; last: string }>(sql`
      SELECT employee_id AS id, min(hire_date) AS first, max(end_date) AS last FROM past_employment
      WHERE employee_id = ANY(${changes.map(({ after }) => after.id)}) GROUP BY 1`);
    const earlier = new Map(rows.map((row) => [row.id, row]));
    for (const { change, after } of changes) {
      const { first = after.hireDate, last } = earlier.get(after.id) ?? {};
      if (last && after.hireDate <= last) change.reject('hireDate', 'overlaps_employment', { date: last });
      if (change.effectiveOn && change.effectiveOn < first)
        change.reject('effectiveOn', 'before_first_day', { date: first });
    }
  }

  private async checkManagers(all: readonly Dated[]): Promise<void> {
    const changes = all.filter(({ change }) => change.values.managerId);
    if (changes.length === 0) return;
    const leavers = await this.unit.query<Pick<Employee, 'id' | 'endDate'>>(sql`
      SELECT id, end_date AS "endDate" FROM employee
      WHERE id = ANY(${[...new Set(changes.map(({ after }) => after.managerId))]}) AND end_date IS NOT NULL`);
    const inFile = all.filter(({ change }) => change.errors.length === 0).map(({ after }) => after);
    const lastDays = new Map([...leavers, ...inFile].map(({ id, endDate }) => [id, endDate]));
    const inCycles = await this.lines.inCycles(
      changes.map(({ change, after: { id, managerId }, today }) => {
        return { id, managerId, from: change.before ? (change.effectiveOn ?? today) : '' };
      }),
      { allNew: changes.every(({ change }) => !change.before) },
    );
    for (const { change, after, today } of changes) {
      const date = lastDays.get(after.managerId ?? '');
      // The record of someone who has left may name a manager who has left too.
      const hasLeft = Boolean(after.endDate && after.endDate < today);
      if (inCycles.has(after.id)) change.reject('manager', 'reporting_cycle');
      else if (date && date < (change.effectiveOn ?? today) && !hasLeft)
        change.reject('manager', 'manager_has_left', { date });
    }
  }
}

function checkDates({ change, after: { hireDate, endDate }, today }: Dated): void {
  const years = { first: FIRST_YEAR, last: Number(today.slice(0, 4)) + YEARS_AHEAD };
  const birthDate = change.values.birthDate?.unmask();
  const dates = { hireDate: change.values.hireDate, effectiveOn: change.effectiveOn, birthDate };
  for (const [field, date] of Object.entries(dates)) {
    const year = Number(date?.slice(0, 4));
    if (field === 'birthDate' && date && date > today) change.reject(field, 'born_in_future');
    else if (year < years.first || year > years.last) change.reject(field, 'implausible_year', years);
  }
  const isHireDateSound = !change.errors.some(({ field }) => field === 'hireDate');
  if (isHireDateSound && endDate && endDate < hireDate) change.reject('endDate', 'ends_before_hire');
}
