import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useId } from 'react';
import type { ImpactJson } from '#api/leave';
import { api, type Column, DataTable, FormDialog, Panel, type SaveReviewProps, useFormat } from '#ui';
import { usePeriodText } from '../dates.js';
import { useMessages } from './messages.js';

const MOST_ROWS = 200;

function Affected<Row>({
  title,
  rows,
  columns,
}: {
  title: string;
  rows: Row[];
  columns: Column<Row>[];
}): ReactNode {
  const t = useMessages();
  if (rows.length === 0) return null;
  return (
    <Panel flush title={`${title} (${rows.length})`}>
      <DataTable
        label={title}
        columns={columns}
        rows={rows.slice(0, MOST_ROWS)}
        rowKey={(row) => rows.indexOf(row)}
      />
      {rows.length > MOST_ROWS && <Text p="md">{t.more(rows.length - MOST_ROWS)}</Text>}
    </Panel>
  );
}

/** Asks before a save that would recount leave. Any other save goes straight through. */
export default function ImpactDialog({
  resource,
  record,
  values,
  onProceed,
  onCancel,
}: SaveReviewProps): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const periodText = usePeriodText();
  const { data, isPending } = useQuery({
    queryKey: ['leave impact', useId()],
    queryFn: () =>
      api.post<ImpactJson>('api/leave/impact', { resource: resource.name, id: record?.id, values }),
    gcTime: 0,
  });
  // A rehearsal that fails is followed by the real save, whose form knows how to show the error.
  const nothingToAsk = !isPending && !data?.requests.length && !data?.balances.length;
  const proceed = useEffectEvent(onProceed);
  useEffect(() => {
    if (nothingToAsk) proceed();
  }, [nothingToAsk]);
  if (!data || nothingToAsk) return null;

  const change = (before: number, after: number): string =>
    `${format.number(before)} → ${format.number(after)}`;
  return (
    <FormDialog size="lg" title={t.title} submitLabel={t.proceed} onSubmit={onProceed} onClose={onCancel}>
      {t.hint}
      <Affected
        title={t.requests}
        rows={data.requests}
        columns={[
          { header: t.employee, cell: (row) => row.employee.label },
          { header: t.dates, cell: periodText },
          { header: t.days, align: 'right', cell: (row) => change(row.daysBefore, row.daysAfter) },
        ]}
      />
      <Affected
        title={t.balances}
        rows={data.balances}
        columns={[
          { header: t.employee, cell: (row) => row.employee.label },
          { header: t.days, align: 'right', cell: (row) => change(row.before, row.after) },
        ]}
      />
    </FormDialog>
  );
}
