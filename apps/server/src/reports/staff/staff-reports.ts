import { Injectable } from '@nestjs/common';
import {
  type Actor,
  can,
  Clock,
  Contributes,
  type ListJson,
  MetaSource,
  Problem,
  ReadLog,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { approvesLeave } from '../../leave/permissions.js';
import type { ReportJson, ReportsMeta, RowJson, SourceJson } from '../api.js';
import { pageOf, type Paging } from '../paging.js';
import { READ_REPORTS } from '../permissions.js';
import { figures, measures, type StaffReport, staffReports, type Sums, valueOf } from './definitions.js';
import { daysIn, isAboutOneDay, partsOf, type Question, questionFor } from './question.js';
import { StaffQueries, type Tally } from './staff-queries.js';

export interface Cell {
  readonly figure?: string;
  /** The key of a row. Without it, the cell is the total. */
  readonly group?: string;
}

/** To someone who decides nobody's leave, a report on leave would show their own and pass for the company's. */
function mayOpen(actor: Actor, { needs }: StaffReport): boolean {
  return can(actor, READ_REPORTS) && (!needs || approvesLeave.every((permission) => can(actor, permission)));
}

@Injectable()
@Contributes(MetaSource)
export class StaffReports implements MetaSource {
  readonly module = 'reports';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly queries: StaffQueries,
    private readonly translator: Translator,
    private readonly readLog: ReadLog,
    private readonly clock: Clock,
  ) {}

  describe(actor: Actor): ReportsMeta {
    const open = [...staffReports].filter(([, report]) => mayOpen(actor, report));
    return { staff: open.map(([name, { by }]) => ({ name, title: this.say(name), by })) };
  }

  async report(name: string, asked: Partial<Question>): Promise<ReportJson> {
    const { report, question } = this.open(name, asked);
    const { from, on, by } = question;
    const names = [...report.figures];
    const tally = await this.queries.tally(report, question, [
      ...new Set(names.flatMap((each) => figures[each].of)),
    ]);
    const valuesOf = (sums: Tally['sums'], days: number): RowJson['values'] => {
      const added = { ...Object.fromEntries(Object.keys(measures).map((each) => [each, 0])), days } as Sums;
      for (const { measure, amount } of sums) added[measure] += amount;
      return Object.fromEntries(names.map((figure) => [figure, valueOf(figure, added)]));
    };

    const sumsByKey = new Map<string, Tally['sums']>();
    for (const sum of tally.sums) sumsByKey.set(sum.key, [...(sumsByKey.get(sum.key) ?? []), sum]);
    const { compare } = new Intl.Collator(this.unit.call.locale);
    const offices = tally.offices.toSorted((a, b) => compare(a.label, b.label));
    const departments = tally.departments.toSorted(compare);
    const named =
      by === 'office'
        ? offices
        : [...departments.map((id) => ({ id, label: id })), { id: '', label: this.say('no_department') }];
    const rows =
      by === 'month'
        ? partsOf(question).map(({ month, first, last }): RowJson => {
            const values = valuesOf(sumsByKey.get(month) ?? [], daysIn(first, last));
            return { key: `month:${month}`, label: month, month, values };
          })
        : named.flatMap(({ id, label }): RowJson[] => {
            const sums = sumsByKey.get(id);
            return sums ? [{ key: `${by}:${id}`, label, values: valuesOf(sums, daysIn(from, on)) }] : [];
          });
    const lastMonth = report.oneDay && by === 'month' ? rows.at(-1) : undefined;
    const totals = lastMonth?.values ?? valuesOf(tally.sums, daysIn(from, on));

    return {
      title: this.say(name),
      total: totals[report.figures[0]] ?? null,
      from: isAboutOneDay(report, by) ? undefined : from,
      on,
      by,
      figures: names.map((figure) => ({
        name: figure,
        label: this.say(`figure.${figure}`),
        definition: this.say(`definition.${figure}`),
        unit: figures[figure].unit,
      })),
      rows,
      totals,
      notes: [this.say(`counted.${report.needs ?? 'people'}`), this.say('counted.terms')],
      layout: { headline: names, charts: report.charts, columns: names },
      choices: { offices, departments },
    };
  }

  async sources(name: string, asked: Partial<Question> & Cell & Paging): Promise<ListJson<SourceJson>> {
    const { report, question } = this.open(name, asked);
    const { figure: wanted = report.figures[0], group, limit, cursor } = asked;
    const figure = report.figures.find((each) => each === wanted);
    if (!figure) {
      const params = { choices: report.figures.join(', ') };
      throw Problem.invalid({ field: 'figure', code: 'not_choice', params });
    }
    const prefix = `${question.by}:`;
    if (group?.startsWith(prefix) === false) throw Problem.invalid({ field: 'group', code: 'not_a_row' });
    const lastMonth = report.oneDay && question.by === 'month' ? question.on.slice(0, 7) : undefined;
    const cell = { measure: figures[figure].of[0], key: group?.slice(prefix.length) ?? lastMonth };

    const page = pageOf(await this.queries.sources(report, question, { ...cell, limit, cursor }), asked);
    this.readLog.note(
      cell.measure === 'sickDays' ? 'LeaveRequest' : 'Employee',
      page.items.map(({ id }) => id),
    );
    return page;
  }

  private open(name: string, asked: Partial<Question>): { report: StaffReport; question: Question } {
    const report = staffReports.get(name);
    if (!report) throw Problem.notFound();
    if (!mayOpen(this.unit.actor, report)) throw Problem.forbidden();
    return { report, question: questionFor(report, asked, this.clock.today(this.unit.call.timeZone)) };
  }

  private say(key: string): string {
    return this.translator.translate(this.unit.call.locale, `report.${key}`);
  }
}
