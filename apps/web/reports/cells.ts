import type { FigureJson, ReportJson, RowJson, Value } from '#api/reports';
import { useFormat, useLocale } from '#ui';
import { useMessages } from './messages.js';

/** One number of a report. Without a row, it is the total. */
export interface Cell {
  figure: FigureJson;
  row?: RowJson;
}

export function figuresNamed(report: ReportJson, names: readonly string[]): FigureJson[] {
  return names.flatMap((name) => report.figures.find((figure) => figure.name === name) ?? []);
}

interface CellTexts {
  /** A value with its unit. */
  write: (value: Value | undefined, unit: FigureJson['unit']) => string;
  rowName: (row?: RowJson) => string;
  valueIn: (cell: Cell) => string;
  /** Says which number it is, and its value. */
  describe: (cell: Cell) => string;
}

export function useCellTexts({ currency, totals }: ReportJson): CellTexts {
  const t = useMessages();
  const format = useFormat();
  const percents = new Intl.NumberFormat(useLocale(), { style: 'percent', maximumFractionDigits: 2 });

  const write: CellTexts['write'] = (value, unit) => {
    if (value == null) return '—';
    if (unit === 'money' && currency) return format.money({ amount: String(value), currency });
    return unit === 'percent' ? percents.format(Number(value) / 100) : format.number(value);
  };
  const rowName: CellTexts['rowName'] = (row) =>
    row?.month
      ? format.date(`${row.month}-01`, { month: 'short', year: 'numeric' })
      : (row?.label ?? t.total);
  const valueIn: CellTexts['valueIn'] = ({ figure, row }) =>
    write((row?.values ?? totals)[figure.name], figure.unit);
  return {
    write,
    rowName,
    valueIn,
    describe: (cell) => `${cell.figure.label}, ${rowName(cell.row)}: ${valueIn(cell)}`,
  };
}
