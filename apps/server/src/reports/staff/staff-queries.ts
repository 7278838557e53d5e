import { Injectable } from '@nestjs/common';
import { Clock, ResourceGate, Resources, type Sql, sql, Translator, UnitOfWork } from 'keelson/core';
import { employeeIdOf, isHrOf, isSelf, knowsLeaveOf } from '../../leave/access.js';
import type { Named } from '../../leave/api.js';
import { LeaveRequest } from '../../leave/requests/leave-request.entity.js';
import { Employee } from '../../people/employee.entity.js';
import type { SourceJson } from '../api.js';
import { knownRows } from '../known-rows.js';
import type { Paging } from '../paging.js';
import { type MeasureName, measures, type StaffReport } from './definitions.js';
import type { Setting } from './measures.js';
import type { Question } from './question.js';
import { stints } from './stints.js';

const groupKeys = { month: sql`part.month`, office: sql`stint.office_id`, department: sql`stint.department` };

export interface Tally {
  readonly sums: { measure: MeasureName; key: string; amount: number }[];
  /** Those that the report could be narrowed to. */
  readonly offices: Named[];
  readonly departments: string[];
}

/** Asks the database about the people and the leave that the actor may know. Each answer takes one statement. */
@Injectable()
export class StaffQueries {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly gate: ResourceGate,
    private readonly translator: Translator,
    private readonly clock: Clock,
  ) {}

  async tally(report: StaffReport, question: Question, names: readonly MeasureName[]): Promise<Tally> {
    const setting = this.settingOf(question);
    const key = groupKeys[question.by];
    const sums = names.map((name) => {
      const { from, amount = sql`1` } = measures[name](setting);
      return sql`SELECT ${name}::text AS measure, ${key}::text AS key, coalesce(sum(${amount}), 0)::float8 AS amount
        FROM ${from} GROUP BY ${key}`;
    });
    const select = sql`SELECT
      (SELECT coalesce(json_agg(sums), '[]') FROM (${sql.join(sums, ' UNION ALL ')}) sums) AS sums,
      (SELECT coalesce(json_agg(json_build_object('id', id, 'label', name)), '[]') FROM office
        WHERE id IN (SELECT DISTINCT office_id FROM any_stint)) AS offices,
      ARRAY(SELECT DISTINCT department FROM any_stint WHERE department <> '') AS departments`;
    return (await this.run<Tally>(report, setting, select))[0] as Tally;
  }

  /** The records that add to a measure, in one group or in all. Returns one more than the limit, if there is one. */
  sources(
    report: StaffReport,
    question: Question,
    { measure, key, limit, cursor }: { measure: MeasureName; key?: string } & Paging,
  ): Promise<SourceJson[]> {
    const setting = this.settingOf(question);
    const { from, amount, date = sql`NULL::date`, request } = measures[measure](setting);
    const resource = request ? this.resources.of(LeaveRequest) : this.resources.of(Employee);
    const label = resource.label(this.translator.languageOf(this.unit.call.locale));
    const select = sql`
      SELECT ${resource.name}::text AS resource, source.id, source.date, source.amount,
        (SELECT ${label} FROM ${resource.from()} WHERE ${resource.id()} = source.id) AS label,
        concat_ws(' · ', (SELECT name FROM office WHERE id = source.office_id), nullif(source.department, '')) AS detail
      FROM (
        SELECT ${request ?? sql`stint.employee_id`} AS id, ${date} AS date, sum(${amount ?? sql`NULL::integer`})::float8 AS amount,
          (array_agg(stint.office_id ORDER BY stint.last DESC))[1] AS office_id,
          (array_agg(stint.department ORDER BY stint.last DESC))[1] AS department
        FROM ${from} WHERE ${sql.and(key === undefined || sql`${groupKeys[question.by]}::text = ${key}`)}
        GROUP BY 1, 2) source
      WHERE ${sql.and(!amount || sql`source.amount <> 0`)}
      ORDER BY source.date, source.amount DESC, label, source.id OFFSET ${cursor} LIMIT ${limit + 1}`;
    return this.run(report, setting, select);
  }

  private async run<Row extends object>(report: StaffReport, setting: Setting, select: Sql): Promise<Row[]> {
    this.gate.enter(this.resources.of(Employee), 'read');
    if (report.needs) this.gate.enter(this.resources.of(LeaveRequest), 'read');
    this.unit.annotate({ screen: 'reports' });
    const tables = [stints(setting.question, this.unit.actor, this.counted(report))];
    if (report.tables) tables.push(report.tables(setting));
    // With the default of 4 MB, the stints of a large company would be sorted and kept on disk.
    await this.unit.query(`SET LOCAL work_mem = '32MB'`);
    return this.unit.query<Row>(sql`WITH ${sql.join(tables)} ${select}`);
  }

  /** A condition on `person` and their `term`. */
  private counted({ needs }: StaffReport): Sql {
    const { actor } = this.unit;
    const employees = this.resources.of(Employee);
    const id = sql`person.id`;
    const known = knownRows(employees, actor, 'person', ['office', 'department', 'hireDate', 'endDate']);
    const notErased = employees.notErased('person');
    // Erasing a leaver must not rewrite the headcount and the turnover of past years.
    if (!needs) return sql.and(known, sql.or(notErased, sql`person.end_date IS NOT NULL`));
    // A manager does not know the sickness from before their time, so those working days would dilute the rate.
    const inTheirTime = sql.or(
      isHrOf(id, actor),
      isSelf(id, actor),
      sql`term.manager_id = ${employeeIdOf(actor)}`,
    );
    return sql.and(known, notErased, knowsLeaveOf(id, actor), needs === 'balance' || inTheirTime);
  }

  private settingOf(question: Question): Setting {
    const requests = this.resources.of(LeaveRequest);
    const knownRequest = knownRows(requests, this.unit.actor, 'request', ['type', 'startDate', 'endDate']);
    return { question, knownRequest, now: this.clock.now() };
  }
}
