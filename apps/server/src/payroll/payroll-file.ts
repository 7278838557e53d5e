import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import { Exporter, type ExportFormat, type FieldKind, Problem, Translator, UnitOfWork } from 'keelson/core';
import { HandoverStore } from './handover-store.js';
import { Handovers, type NamedLine } from './handovers.js';
import { OfficeMonths } from './office-months.js';

type Say = (key: string) => string;

const columns: [label: string, kind: FieldKind, cell: (line: NamedLine, say: Say) => unknown][] = [
  ['leave.column.staffNumber', 'text', (line) => line.staffNumber],
  ['leave.column.employee', 'text', (line) => line.employee.label],
  [
    'payroll.column.kind',
    'text',
    ({ kind, transfer }, say) => say(`payroll.kind.${kind}${transfer ? '.transfer' : ''}`),
  ],
  ['payroll.column.correction', 'boolean', (line) => line.correction ?? false],
  ['payroll.column.withdrawn', 'boolean', (line) => line.withdrawn ?? false],
  ['payroll.column.date', 'date', (line) => line.startDate],
  ['leave.column.startsAtNoon', 'boolean', (line) => line.startsAtNoon],
  ['leave.column.endDate', 'date', (line) => line.endDate],
  ['leave.column.endsAtNoon', 'boolean', (line) => line.endsAtNoon],
  ['leave.column.days', 'number', (line) => line.days],
  ['leave.column.type', 'text', (line) => line.type],
  ['leave.column.paid', 'boolean', (line) => line.paid],
  ['field.Employee.jobTitle', 'text', (line) => line.jobTitle],
  ['field.Employee.department', 'text', (line) => line.department],
  ['field.Employee.workWeek', 'text', (line) => line.workWeek?.join(', ')],
  ['field.Employee.salary', 'money', (line) => line.salary?.unmask().toJSON()],
  ['field.Employee.iban', 'text', (line) => line.iban?.unmask()],
  ['payroll.column.formerly', 'text', (line) => line.formerly],
];

/** The file of a closed month. An open one has none: a change between the download and the close would be lost. */
@Injectable()
export class PayrollFile {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly months: OfficeMonths,
    private readonly handovers: Handovers,
    private readonly store: HandoverStore,
    private readonly exporter: Exporter,
    private readonly trail: AuditTrail,
    private readonly translator: Translator,
  ) {}

  async send(response: Response, officeId: string, month: string, format: ExportFormat): Promise<void> {
    const state = await this.months.locked(officeId, month);
    if (!state.isClosed) throw new Problem(409, 'month_open');
    const { lines, withheld } = await this.handovers.content(state);
    const max = this.exporter.rowLimits[format];
    if (lines.length > max) throw new Problem(422, 'report_too_long', { max });

    await this.store.noteDownload(state.officeId, month);
    this.log(lines, format);
    const say: Say = (key) =>
      this.translator.translate(this.unit.call.locale, key, { office: state.officeName, month, withheld });
    const rows = lines.map((line) => columns.map(([, , cell]) => cell(line, say)));
    // Payroll never sees the page's warning, and would miss these people's pay.
    if (withheld > 0)
      rows.push(
        columns.map(([label]) => (label === 'payroll.column.kind' ? say('payroll.withheld') : undefined)),
      );
    await this.exporter.send(response, {
      format,
      name: `payroll-${state.officeName}-${month}`,
      title: say('payroll.title'),
      columns: columns.map(([label, kind]) => ({ label: say(label), kind })),
      rows: [rows],
    });
  }

  private log(lines: readonly NamedLine[], format: ExportFormat): void {
    const byPerson = new Map(lines.map(({ employee }) => [employee.id, new Set<string>()]));
    for (const line of lines)
      for (const field of ['salary', 'iban'] as const)
        if (line[field]) byPerson.get(line.employee.id)!.add(field);
    for (const [record, fields] of byPerson)
      if (fields.size > 0)
        this.trail.record({
          kind: 'reveal',
          action: 'reveal',
          model: 'Employee',
          record,
          revealed: [...fields],
        });
    this.trail.noteExport({ model: 'Employee', format, rows: lines.length, sort: [], filters: [] }, [
      ...byPerson.keys(),
    ]);
  }
}
