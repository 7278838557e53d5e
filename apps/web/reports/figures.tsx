import { Anchor, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ReportJson, RowJson } from '#api/reports';
import { Chart, type Column, DataTable } from '#ui';
import { type Cell, figuresNamed, useCellTexts } from './cells.js';
import { useMessages } from './messages.js';
import classes from './report.module.css';

interface FiguresProps {
  report: ReportJson;
  onOpen: (cell: Cell) => void;
}

function NumberButton({ report, onOpen, cell }: FiguresProps & { cell: Cell }): ReactNode {
  const texts = useCellTexts(report);
  const value = (cell.row?.values ?? report.totals)[cell.figure.name];
  // Balances above and below zero can cancel out, and still have records behind them.
  if (value == null || (Number(value) === 0 && cell.figure.name !== 'untaken')) return texts.valueIn(cell);
  return (
    <Anchor
      component="button"
      inherit
      className={classes.number}
      aria-label={texts.describe(cell)}
      onClick={() => onOpen(cell)}
    >
      {texts.valueIn(cell)}
    </Anchor>
  );
}

export function Headline({ report, onOpen }: FiguresProps): ReactNode {
  return (
    <div className={classes.headline}>
      {figuresNamed(report, report.layout.headline).map((figure) => (
        <Paper key={figure.name} withBorder px="md" py="sm">
          <Text size="sm" c="dimmed">
            {figure.label}
          </Text>
          <Text fz={{ base: 17, sm: 22 }} fw={620}>
            <NumberButton report={report} onOpen={onOpen} cell={{ figure }} />
          </Text>
        </Paper>
      ))}
    </div>
  );
}

export function Charts({ report, onOpen }: FiguresProps): ReactNode {
  const t = useMessages();
  const { write, rowName } = useCellTexts(report);
  const { rows, by, layout } = report;
  return (
    <div className={classes.charts}>
      {layout.charts.map((names) => {
        const figures = figuresNamed(report, names);
        const unit = figures[0]?.unit ?? 'number';
        return (
          <Chart
            key={names.join()}
            label={t.chart(figures.map(({ label }) => label).join(', '))}
            kind={by !== 'month' ? 'bars' : unit === 'money' ? 'stacked' : 'columns'}
            categories={rows.map(rowName)}
            series={figures.map(({ name, label }) => ({
              label,
              values: rows.map(({ values }) => (values[name] === null ? null : Number(values[name]))),
            }))}
            format={(value) => write(value, unit)}
            onSelect={(row, series) => figures[series] && onOpen({ figure: figures[series], row: rows[row] })}
          />
        );
      })}
    </div>
  );
}

export function Table({ report, onOpen }: FiguresProps): ReactNode {
  const t = useMessages();
  const { rowName } = useCellTexts(report);
  const columns: Column<RowJson | undefined>[] = [
    { header: t.by[report.by], cell: (row) => (row ? rowName(row) : <b>{t.total}</b>) },
    ...figuresNamed(report, report.layout.columns).map((figure): Column<RowJson | undefined> => ({
      header: figure.label,
      align: 'right',
      cell: (row) => <NumberButton report={report} onOpen={onOpen} cell={{ figure, row }} />,
    })),
  ];
  return (
    <DataTable
      label={report.title}
      columns={columns}
      rows={[...report.rows, undefined]}
      rowKey={(row) => row?.key ?? ''}
    />
  );
}
