import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ResourceMeta } from '#api/core';
import { type Column, DataTable, Empty, Loaded, Panel, ShowMore, useFormat, useList } from '#ui';
import { fieldLabel, type Kind, type Runnable, schedulerRoute } from './kinds.js';
import { useMessages } from './messages.js';
import { Cron, LinkTo, Result, Status, TaskNames, TriggerEvent } from './parts.js';
import { useUserName } from './user-name.js';
import { utcOffset } from './utc-offset.js';

export function RunnableTable({ kind, resource }: { kind: Kind; resource: ResourceMeta }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const nameOf = useUserName();
  const navigate = useNavigate();
  const list = useList<Runnable>(resource.path);

  const column = (field: string, cell: Column<Runnable>['cell']): Column<Runnable> => ({
    header: fieldLabel(resource, field),
    cell,
  });
  const script = column('script', (row) => <LinkTo kind="scripts" {...row.script} />);
  const status: Column<Runnable> = { header: t.status, cell: (row) => <Status record={row} /> };
  const ownColumns: Record<Kind, Column<Runnable>[]> = {
    schedules: [
      script,
      column('cron', (row) => <Cron cron={row.cron} timeZone={row.timeZone} />),
      {
        header: `${fieldLabel(resource, 'nextRunAt')} (${utcOffset()})`,
        cell: ({ nextRunAt }) => (nextRunAt ? format.instant(nextRunAt) : '—'),
      },
      status,
    ],
    triggers: [script, column('event', (row) => <TriggerEvent resource={resource} record={row} />), status],
    scripts: [column('task', (row) => <TaskNames record={row} />)],
  };
  const columns = [
    column('name', (row) => <LinkTo kind={kind} id={row.id} label={row.name} />),
    ...ownColumns[kind],
    column('lastResult', (row) => <Result result={row.lastResult} />),
    column('updatedAt', (row) => (
      <time dateTime={row.updatedAt} title={format.instant(row.updatedAt)}>
        {format.relative(row.updatedAt)}
      </time>
    )),
    column('updatedBy', (row) => nameOf(row.updatedBy)),
  ];

  return (
    <Panel flush>
      <Loaded query={list}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={t.empty[kind]} description={t.emptyHint[kind]} />
          ) : (
            <DataTable
              label={resource.label}
              columns={columns}
              rows={items}
              rowKey={(row) => row.id}
              onRowClick={(row) => void navigate(schedulerRoute(kind, row.id))}
            />
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Panel>
  );
}
