import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import { Exporter, type ExportFormat, Problem, Translator, UnitOfWork } from 'keelson/core';
import { z } from 'zod';
import type { ReportJson, RowJson } from './api.js';

export const fileFormat = { format: z.enum(['csv', 'xlsx', 'pdf']) };

interface ReportFile {
  readonly name: string;
  readonly format: ExportFormat;
  /** The model whose records were counted, for the audit trail. */
  readonly model: string;
  /** What the report was narrowed to, in words. */
  readonly narrowedTo?: readonly (string | undefined)[];
}

/** Sends a report's table as a file. */
@Injectable()
export class ReportExport {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly exporter: Exporter,
    private readonly trail: AuditTrail,
    private readonly translator: Translator,
  ) {}

  send(response: Response, report: ReportJson, file: ReportFile): Promise<void> {
    const { name, format, model, narrowedTo = [] } = file;
    const { title, from, on, by, currency, layout } = report;
    const say = (key: string): string => this.translator.translate(this.unit.call.locale, `report.${key}`);
    const figures = layout.columns.flatMap(
      (column) => report.figures.find((each) => each.name === column) ?? [],
    );
    const rows: Pick<RowJson, 'label' | 'values'>[] = [
      ...report.rows,
      { label: say('total'), values: report.totals },
    ];
    const max = this.exporter.rowLimits[format];
    if (rows.length > max) throw new Problem(422, 'report_too_long', { max });

    const days = [from, on].filter(Boolean);
    this.trail.noteExport({ model, format, rows: report.rows.length, sort: [], filters: [] });
    return this.exporter.send(response, {
      format,
      name: [name, 'by', by, ...days].join('-'),
      title: [title, days.join(' – '), ...narrowedTo].filter(Boolean).join(', '),
      columns: [
        { label: say(`by.${by}`), kind: 'text' },
        ...figures.map(({ label, unit }) => ({
          label: unit === 'percent' ? `${label} (%)` : label,
          kind: unit === 'money' ? ('money' as const) : ('number' as const),
        })),
      ],
      rows: [
        rows.map(({ label, values }) => [
          label,
          ...figures.map(({ name, unit }) =>
            unit === 'money' && currency ? { amount: values[name], currency } : values[name],
          ),
        ]),
      ],
    });
  }
}
