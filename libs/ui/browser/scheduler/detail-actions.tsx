import { Button } from '@mantine/core';
import { IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { ResourceMeta } from '#api/core';
import { api, recordPath, useAction, usePermission } from '#ui';
import { type Runnable, useScheduler } from './kinds.js';
import { useMessages } from './messages.js';

interface ActionProps {
  resource: ResourceMeta;
  record: Runnable;
}

export function RunButton({ resource, record }: ActionProps): ReactNode {
  const t = useMessages();
  const [, setSearch] = useSearchParams();
  const mayRun = usePermission('script.run');
  const tasks = useScheduler().data?.tasks ?? [];
  const isAllowed = [record, ...record.then].every(
    ({ task }) => tasks.find(({ name }) => name === task)?.allowed,
  );
  const run = useAction(() => api.post(`${recordPath(resource, record.id)}/run`, {}), {
    success: t.runQueued,
    onSuccess: () => setSearch({}, { replace: true }),
  });
  if (!mayRun || !isAllowed) return null;
  return (
    <Button
      variant="default"
      leftSection={<IconPlayerPlay size={16} />}
      loading={run.isPending}
      onClick={() => run.mutate()}
    >
      {t.runNow}
    </Button>
  );
}

export function SwitchButton({ resource, record }: ActionProps): ReactNode {
  const t = useMessages();
  const { id, enabled, version } = record;
  const flip = useAction(() => api.patch(recordPath(resource, id), { enabled: !enabled, version }));
  const Icon = enabled ? IconPlayerPause : IconPlayerPlay;
  if (!record._can.update) return null;
  return (
    <Button
      variant="default"
      leftSection={<Icon size={16} />}
      loading={flip.isPending}
      onClick={() => flip.mutate()}
    >
      {enabled ? t.switchOff : t.switchOn}
    </Button>
  );
}
