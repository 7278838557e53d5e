import { Button, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { ImportJson } from '#api/resources';
import {
  type Column,
  DataTable,
  Empty,
  Loaded,
  Page,
  Panel,
  resourceRoute,
  ShowMore,
  useFormat,
  useList,
  useMeta,
  useResource,
} from '#ui';
import { useMessages } from './messages.js';
import { UndoDialog } from './undo-dialog.js';

const OUTCOMES = ['created', 'updated', 'unchanged', 'failed'] as const;

export default function HistoryPage(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const { resources } = useMeta();
  const [search, setSearch] = useSearchParams();
  const resource = useResource(search.get('resource') ?? undefined);
  const list = useList<ImportJson>('_keelson/imports', { query: { resource: resource?.name } });
  const chosen = list.data?.items.find(({ id }) => id === search.get('undo'));
  const choose = (undo?: string): void =>
    setSearch({ ...(resource && { resource: resource.name }), ...(undo && { undo }) }, { replace: true });
  const nameOf = ({ kind, fileName }: ImportJson): string => fileName ?? t.kinds[kind];

  const columns: (Column<ImportJson> | false)[] = [
    {
      header: t.what,
      cell: (each) => (
        <Text inherit fw={550} style={{ overflowWrap: 'anywhere' }}>
          {nameOf(each)}
        </Text>
      ),
    },
    !resource && {
      header: t.list,
      cell: (each) => resources.find(({ name }) => name === each.resource)?.label ?? each.resource,
    },
    { header: t.when, nowrap: true, cell: ({ at }) => format.instant(at) },
    { header: t.who, cell: ({ userLabel }) => userLabel },
    {
      header: t.rows,
      cell: (each) =>
        OUTCOMES.filter((outcome) => each[outcome] > 0)
          .map((outcome) => t.counts[outcome](format.number(each[outcome])))
          .join(', '),
    },
    { header: t.status, cell: (each) => <Status of={each} /> },
    {
      header: t.undo,
      hideHeader: true,
      align: 'right',
      cell: (each) =>
        each.undoableUntil && (
          <Button variant="default" size="compact-sm" onClick={() => choose(each.id)}>
            {each.undoneAt ? t.undoRest : t.undo}
          </Button>
        ),
    },
  ];

  return (
    <Page title={t.history} back={resource && { to: resourceRoute(resource.name), label: resource.label }}>
      <Panel flush>
        <Loaded query={list}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={IconHistory} title={t.none} description={t.noneHint} />
            ) : (
              <DataTable
                label={t.history}
                columns={columns.filter((column) => column !== false)}
                rows={items}
                rowKey={({ id }) => id}
              />
            )
          }
        </Loaded>
        <ShowMore list={list} />
      </Panel>
      {chosen && <UndoDialog key={chosen.id} past={chosen} name={nameOf(chosen)} onClose={() => choose()} />}
    </Page>
  );
}

function Status({ of: { undoneAt, undoneByLabel, undoableUntil } }: { of: ImportJson }): ReactNode {
  const t = useMessages();
  const { instant } = useFormat();
  if (undoneAt)
    return (undoableUntil ? t.partlyUndoneBy : t.undoneBy)(undoneByLabel ?? '', instant(undoneAt));
  return (
    <Text inherit c="dimmed">
      {undoableUntil ? t.until(instant(undoableUntil)) : t.final}
    </Text>
  );
}
