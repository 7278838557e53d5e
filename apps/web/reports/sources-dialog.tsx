import { Anchor, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReportJson, SourceJson } from '#api/reports';
import {
  type Column,
  DataTable,
  Empty,
  Loaded,
  resourceRoute,
  ShowMore,
  useFormat,
  useIsPhone,
  useList,
} from '#ui';
import { type Cell, useCellTexts } from './cells.js';
import { useMessages } from './messages.js';

interface SourcesProps {
  /** The report's route and parameters. */
  path: string;
  query: Record<string, string>;
  report: ReportJson;
  cell: Cell;
  onClose: () => void;
}

/** The records behind one number. */
export function SourcesDialog({ path, query, report, cell, onClose }: SourcesProps): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const { write, describe } = useCellTexts(report);
  const list = useList<SourceJson>(`${path}/records`, {
    query: { ...query, figure: cell.figure.name, group: cell.row?.key },
  });

  const record: Column<SourceJson> = {
    header: t.record,
    cell: ({ resource, id, label, detail }) => (
      <>
        <Anchor component={Link} inherit to={resourceRoute(resource, id)}>
          {label}
        </Anchor>
        <Text size="xs" c="dimmed" fw={400}>
          {detail}
        </Text>
      </>
    ),
  };
  const date: Column<SourceJson> = {
    header: t.date,
    nowrap: true,
    cell: (source) => (source.date ? format.date(source.date) : '—'),
  };
  const amount: Column<SourceJson> = {
    header: report.currency ? t.amount : t.days,
    align: 'right',
    cell: (source) => write(source.amount, report.currency ? 'money' : 'number'),
  };

  return (
    <Modal opened size="lg" fullScreen={useIsPhone()} title={describe(cell)} onClose={onClose}>
      <Text size="sm" c="dimmed" mb="sm">
        {cell.figure.definition}
      </Text>
      <Loaded query={list}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={t.noRecords} />
          ) : (
            <DataTable
              label={cell.figure.label}
              columns={[
                record,
                ...(items.some((item) => item.date) ? [date] : []),
                ...(items.some((item) => item.amount !== null) ? [amount] : []),
              ]}
              rows={items}
              rowKey={(source) => `${source.id} ${source.date}`}
            />
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Modal>
  );
}
