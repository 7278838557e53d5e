import { Anchor, Code } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ConsumerJson } from '#api/audit';
import type { JobTypeJson, ScheduleJson, WorkerJson } from '#api/jobs';
import { type Column, DataTable, Empty, Panel, StatusBadge, useFormat } from '#ui';
import { useMessages } from './messages.js';
import { ErrorCode, Moment, State, useDuration } from './run-parts.js';

export function TypesTable({ types }: { types: JobTypeJson[] }): ReactNode {
  const messages = useMessages();
  const { number } = useFormat();
  const columns: Column<JobTypeJson>[] = [
    { header: messages.job, cell: (type) => <RunsLink type={type.name} /> },
    { header: messages.state, cell: (type) => <State state={type.state} /> },
    { header: messages.states.queued, align: 'right', cell: (type) => number(type.counts.queued) },
    { header: messages.tabs.runs, align: 'right', cell: (type) => number(type.runs) },
    { header: messages.failures, align: 'right', cell: (type) => number(type.failures) },
    { header: messages.lastStart, cell: (type) => <Moment at={type.lastStartedAt} /> },
    { header: messages.lastEnd, cell: (type) => <Moment at={type.lastEndedAt} /> },
    { header: messages.lastError, cell: (type) => <ErrorCode code={type.lastErrorCode} /> },
  ];
  return <Listing label={messages.tabs.types} empty={messages.noTypes} columns={columns} rows={types} />;
}

export function SchedulesTable({ schedules }: { schedules: ScheduleJson[] }): ReactNode {
  const messages = useMessages();
  const duration = useDuration();

  function rule({ everyMs, cron, timeZone }: ScheduleJson): ReactNode {
    if (everyMs !== null) return messages.every(duration(everyMs / 1000));
    if (cron === null) return messages.manual;
    return (
      <>
        <Code>{cron}</Code> {timeZone ?? 'UTC'}
      </>
    );
  }
  const columns: Column<ScheduleJson>[] = [
    { header: messages.job, cell: (schedule) => <RunsLink type={schedule.name} /> },
    { header: messages.rule, cell: rule },
    {
      header: messages.nextRun,
      cell: (schedule) => (schedule.declared ? <Moment at={schedule.nextRunAt} /> : messages.undeclared),
    },
  ];
  return (
    <Listing
      label={messages.tabs.schedules}
      empty={messages.noSchedules}
      columns={columns}
      rows={schedules}
    />
  );
}

export function ConsumersTable({ consumers }: { consumers: ConsumerJson[] }): ReactNode {
  const messages = useMessages();
  const { number } = useFormat();
  const duration = useDuration();
  const columns: Column<ConsumerJson>[] = [
    { header: messages.consumer, cell: ({ name }) => name },
    {
      header: messages.state,
      cell: ({ failures, waiting }) => (
        <State state={failures > 0 ? 'failed' : waiting > 0 ? 'waiting' : 'idle'} />
      ),
    },
    { header: messages.waitingChanges, align: 'right', cell: ({ waiting }) => number(waiting) },
    {
      header: messages.oldestChange,
      cell: ({ oldestWaitingSeconds: seconds }) => (seconds === null ? '—' : duration(Math.round(seconds))),
    },
    { header: messages.failures, align: 'right', cell: ({ failures }) => number(failures) },
    { header: messages.lastError, cell: ({ errorCode }) => <ErrorCode code={errorCode} /> },
    { header: messages.nextAttempt, cell: ({ retryAt }) => <Moment at={retryAt} /> },
  ];
  return (
    <Listing label={messages.tabs.feed} empty={messages.noConsumers} columns={columns} rows={consumers} />
  );
}

export function WorkersTable({ workers }: { workers: WorkerJson[] }): ReactNode {
  const messages = useMessages();
  const { number } = useFormat();
  const columns: Column<WorkerJson>[] = [
    { header: messages.worker, cell: (worker) => worker.id },
    {
      header: messages.state,
      cell: ({ live }) => (
        <StatusBadge status={live ? 'active' : 'dead'}>{live ? messages.live : messages.silent}</StatusBadge>
      ),
    },
    { header: messages.busySlots, cell: ({ busy, slots }) => messages.outOf(number(busy), number(slots)) },
    { header: messages.startedAt, cell: (worker) => <Moment at={worker.startedAt} /> },
    { header: messages.seenAt, cell: (worker) => <Moment at={worker.seenAt} /> },
  ];
  return (
    <Listing label={messages.tabs.workers} empty={messages.noWorkers} columns={columns} rows={workers} />
  );
}

function RunsLink({ type }: { type: string }): ReactNode {
  return (
    <Anchor component={Link} to={`?${new URLSearchParams({ tab: 'runs', type })}`} inherit>
      {type}
    </Anchor>
  );
}

interface ListingProps<Row> {
  label: string;
  empty: string;
  columns: Column<Row>[];
  rows: Row[];
}

function Listing<Row extends { name: string } | { id: string }>({
  empty,
  ...table
}: ListingProps<Row>): ReactNode {
  return (
    <Panel flush>
      {table.rows.length === 0 ? (
        <Empty title={empty} />
      ) : (
        <DataTable {...table} rowKey={(row) => ('id' in row ? row.id : row.name)} />
      )}
    </Panel>
  );
}
