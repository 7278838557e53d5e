import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import { Exporter, type ExportFormat, type FieldKind, Problem, Translator, UnitOfWork } from 'keelson/core';

/** Labelled `leave.column.<name>`. Its value is the row's property of that name unless told. */
export interface ReportColumn<Row> {
  readonly name: string;
  readonly kind: FieldKind;
  readonly value?: (row: Row) => unknown;
}

export interface Report<Row> {
  /** Titled `leave.report.<name>`. */
  readonly name: string;
  /** The date or month that it is for. */
  readonly period: string;
  readonly columns: readonly ReportColumn<Row>[];
  readonly rows: readonly Row[];
  /** The records that the file shows, for the audit trail. */
  readonly model: string;
  readonly ids: readonly string[];
}

@Injectable()
export class ReportFiles {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly exporter: Exporter,
    private readonly trail: AuditTrail,
    private readonly translator: Translator,
  ) {}

  rowLimit(format: ExportFormat): number {
    return this.exporter.rowLimits[format];
  }

  send<Row extends object>(response: Response, format: ExportFormat, report: Report<Row>): Promise<void> {
    const { name, period, columns, rows, model, ids } = report;
    if (rows.length > this.rowLimit(format))
      throw new Problem(422, 'report_too_long', { max: this.rowLimit(format) });
    const say = (key: string): string =>
      this.translator.translate(this.unit.call.locale, `leave.${key}`, { period });
    this.unit.annotate({ screen: `leave-${name}` });
    this.trail.noteExport({ model, format, rows: rows.length, sort: [], filters: [] }, ids);
    return this.exporter.send(response, {
      format,
      name: `leave-${name}-${period}`,
      title: say(`report.${name}`),
      columns: columns.map((column) => ({ label: say(`column.${column.name}`), kind: column.kind })),
      rows: [
        rows.map((row) =>
          columns.map((column) => (column.value ? column.value(row) : Reflect.get(row, column.name))),
        ),
      ],
    });
  }
}
