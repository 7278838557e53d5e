import { Anchor, Button, Group, NativeSelect, Text } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { IconRefresh } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { ResourceMeta } from '#api/core';
import type { ScriptRunJson } from '#api/scheduler';
import {
  type Column,
  DataTable,
  Empty,
  Loaded,
  Panel,
  refreshScreen,
  ShowMore,
  useList,
  useResource,
} from '#ui';
import { fieldLabel, type Kind } from '../kinds.js';
import { useMessages } from '../messages.js';
import { Result } from '../parts.js';
import { useUserName } from '../user-name.js';
import { RunDialog } from './run-dialog.js';
import { Duration, errorOf, RunTime, StartedBy } from './run-facts.js';
import { CurrentStep } from './run-steps.js';

const REFRESH_MS = 2000;

function columnsOf(
  kind: Kind,
  runs: ResourceMeta,
  routeOf: (id: string) => string,
  nameOf: (signInName: string) => string,
): Column<ScriptRunJson>[] {
  const cells: Record<string, Column<ScriptRunJson>['cell']> = {
    at: (run) => (
      <Anchor component={Link} to={routeOf(String(run.id))} inherit style={{ whiteSpace: 'nowrap' }}>
        <RunTime at={run.at} />
      </Anchor>
    ),
    result: (run) => (
      <>
        <Result result={run.result} />
        <CurrentStep run={run} />
      </>
    ),
    ...(kind === 'scripts' && { source: (run: ScriptRunJson) => <StartedBy runs={runs} run={run} /> }),
    statusCode: (run) => run.statusCode ?? '—',
    durationMs: (run) => <Duration ms={run.durationMs} />,
    runAs: (run) => nameOf(run.runAs),
    error: (run) => (
      <Text inherit lineClamp={2} maw={360}>
        {errorOf({ runs, run }) ?? '—'}
      </Text>
    ),
  };
  return Object.entries(cells).map(([name, cell]) => ({ header: fieldLabel(runs, name), cell }));
}

export function RunLog({ kind, path }: { kind: Kind; path: string }): ReactNode {
  const t = useMessages();
  const nameOf = useUserName();
  const runs = useResource('script-runs') as ResourceMeta;
  const [search, setSearch] = useSearchParams();
  const result = search.get('result') || undefined;
  const openId = search.get('run');
  const list = useList<ScriptRunJson>(path, {
    query: { 'filter[result][eq]': result },
    keepPrevious: true,
    refetchInterval: REFRESH_MS,
  });
  // The open run, the next time and whether the schedule is on all change with the log.
  useDidUpdate(() => void refreshScreen(), [JSON.stringify(list.data?.items)]);

  const filter: Record<string, string> = result ? { result } : {};
  const columns = columnsOf(kind, runs, (run) => `?${new URLSearchParams({ ...filter, run })}`, nameOf);
  const results = runs.fields.find(({ name }) => name === 'result')?.choices ?? [];

  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label={fieldLabel(runs, 'result')}
          data={[{ value: '', label: t.allResults }, ...results]}
          value={result ?? ''}
          onChange={({ currentTarget }) => setSearch({ result: currentTarget.value }, { replace: true })}
        />
        <Button
          variant="default"
          leftSection={<IconRefresh size={16} />}
          onClick={() => void refreshScreen()}
        >
          {t.refresh}
        </Button>
      </Group>
      <Panel flush>
        <Loaded query={list}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title={t.noRuns} description={t.noRunsHint} />
            ) : (
              <DataTable
                label={t.log}
                columns={columns}
                rows={items}
                rowKey={(run) => run.id}
                onRowClick={(run) => setSearch({ ...filter, run: String(run.id) })}
              />
            )
          }
        </Loaded>
        <ShowMore list={list} />
      </Panel>
      {openId && (
        <RunDialog kind={kind} runs={runs} id={openId} onClose={() => setSearch(filter, { replace: true })} />
      )}
    </>
  );
}
