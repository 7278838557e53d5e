import { Anchor, Group, NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { RunJson, RunState } from '#api/jobs';
import { type Column, DataTable, Empty, Loaded, Panel, ShowMore, useFormat, useList } from '#ui';
import { ActButton } from './act-button.js';
import { useMessages } from './messages.js';
import { ErrorCode, Moment, REFRESH_MS, State } from './run-parts.js';

const STATES: RunState[] = ['queued', 'running', 'succeeded', 'failed', 'needs_review', 'cancelled'];

export function RunsTable({ types }: { types: string[] }): ReactNode {
  const messages = useMessages();
  const { number } = useFormat();
  const [search, setSearch] = useSearchParams();
  const type = search.get('type') || undefined;
  const state = search.get('state') || undefined;
  const runs = useList<RunJson>('_keelson/jobs/runs', {
    query: { 'filter[type][eq]': type, 'filter[state][eq]': state },
    refetchInterval: REFRESH_MS,
    keepPrevious: true,
  });
  const filter = (name: string, value: string) =>
    setSearch({ ...Object.fromEntries(search), [name]: value }, { replace: true });

  const columns: Column<RunJson>[] = [
    {
      header: messages.run,
      cell: (run) => (
        <Anchor component={Link} to={`/jobs/runs/${run.id}`} inherit>
          {messages.runTitle(run.id)}
        </Anchor>
      ),
    },
    { header: messages.job, cell: (run) => run.type },
    { header: messages.state, cell: (run) => <State state={run.state} /> },
    {
      header: messages.attempts,
      cell: (run) => messages.outOf(number(run.attempts), number(run.maxAttempts)),
    },
    { header: messages.dueAt, cell: (run) => <Moment at={run.dueAt} /> },
    { header: messages.lastError, cell: (run) => <ErrorCode code={run.errorCode} /> },
    {
      header: messages.actions,
      hideHeader: true,
      align: 'right',
      cell: (run) => <ActButton run={run} size="compact-sm" />,
    },
  ];

  return (
    <>
      <Group gap="xs" mb="sm">
        <NativeSelect
          aria-label={messages.job}
          data={[{ value: '', label: messages.allJobs }, ...types]}
          value={type ?? ''}
          onChange={(event) => filter('type', event.currentTarget.value)}
        />
        <NativeSelect
          aria-label={messages.state}
          data={[
            { value: '', label: messages.allStates },
            ...STATES.map((value) => ({ value, label: messages.states[value] })),
          ]}
          value={state ?? ''}
          onChange={(event) => filter('state', event.currentTarget.value)}
        />
      </Group>
      <Panel flush>
        <Loaded query={runs}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title={messages.noRuns} />
            ) : (
              <DataTable label={messages.tabs.runs} columns={columns} rows={items} rowKey={(run) => run.id} />
            )
          }
        </Loaded>
        <ShowMore list={runs} />
      </Panel>
    </>
  );
}
