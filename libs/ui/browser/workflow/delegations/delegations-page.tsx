import { Button } from '@mantine/core';
import { IconPlus, IconUserShare } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { DelegationJson, WorkflowMeta } from '#api/workflow';
import {
  api,
  type Column,
  DataTable,
  Empty,
  FormDialog,
  Loaded,
  Page,
  Panel,
  StatusBadge,
  useAction,
  useApi,
  useFormat,
  useMeta,
} from '#ui';
import { DelegationDialog } from './delegation-dialog.js';
import { useDelegationMessages } from './messages.js';

function EndDialog({ delegation, onClose }: { delegation: DelegationJson; onClose: () => void }): ReactNode {
  const t = useDelegationMessages();
  const end = useAction(() => api.delete(`_keelson/delegations/${delegation.id}`), {
    success: t.ended,
    onSuccess: onClose,
    inlineError: true,
  });
  return (
    <FormDialog
      danger
      title={t.endTitle}
      submitLabel={t.end}
      action={end}
      onSubmit={() => end.mutate()}
      onClose={onClose}
    >
      {t.endQuestion(delegation.delegate.displayName, delegation.user.displayName)}
    </FormDialog>
  );
}

export default function DelegationsPage(): ReactNode {
  const t = useDelegationMessages();
  const format = useFormat();
  const { delegates = 'nobody' } = (useMeta().modules.workflow ?? {}) as WorkflowMeta;
  const delegations = useApi<{ items: DelegationJson[] }>('_keelson/delegations');
  const [adding, setAdding] = useState(false);
  const [ending, setEnding] = useState<DelegationJson>();
  const mayAdd = delegates !== 'nobody';

  const columns: Column<DelegationJson>[] = [
    { header: t.delegate, cell: ({ delegate }) => delegate.displayName },
    { header: t.user, cell: ({ user }) => user.displayName },
    { header: t.days, cell: ({ startDate, endDate }) => format.dateRange(startDate, endDate) },
    {
      header: t.status,
      cell: ({ active }) => (
        <StatusBadge status={active ? 'active' : 'scheduled'}>{active ? t.active : t.planned}</StatusBadge>
      ),
    },
    {
      header: t.end,
      hideHeader: true,
      align: 'right',
      cell: (delegation) => (
        <Button variant="default" size="xs" onClick={() => setEnding(delegation)}>
          {t.end}
        </Button>
      ),
    },
  ];

  return (
    <Page
      title={t.title}
      description={t.description}
      back={{ to: '/inbox', label: t.inbox }}
      actions={
        mayAdd && (
          <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
            {t.add}
          </Button>
        )
      }
    >
      <Panel flush>
        <Loaded query={delegations}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={IconUserShare} title={t.empty} description={mayAdd ? t.emptyHint : undefined} />
            ) : (
              <DataTable label={t.title} columns={columns} rows={items} rowKey={({ id }) => id} />
            )
          }
        </Loaded>
      </Panel>
      {adding && <DelegationDialog forAnyone={delegates === 'anyone'} onClose={() => setAdding(false)} />}
      {ending && <EndDialog delegation={ending} onClose={() => setEnding(undefined)} />}
    </Page>
  );
}
