import { Badge, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SessionJson } from '#api/session';
import { api } from '../../api/client.js';
import { useAction, useList } from '../../api/queries.js';
import { useFormat } from '../../language/format.js';
import { type Column, DataTable } from '../../parts/data-table.js';
import { Panel } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { browserName } from './browser-name.js';
import { useMessages } from './messages.js';

export function SessionsPanel(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const sessions = useList<SessionJson>('_keelson/sessions');
  const end = useAction((id: string) => api.delete(`_keelson/sessions/${id}`), { success: t.ended });

  const columns: Column<SessionJson>[] = [
    {
      header: t.browser,
      cell: ({ userAgent, current }) => (
        <Group gap="xs">
          {userAgent ? browserName(userAgent) : t.unknownBrowser}
          {current && <Badge color="green">{t.current}</Badge>}
        </Group>
      ),
    },
    { header: t.address, cell: ({ address }) => address },
    { header: t.signedIn, cell: ({ createdAt }) => format.instant(createdAt) },
    { header: t.lastActive, cell: ({ lastActiveAt }) => format.relative(lastActiveAt) },
    {
      header: t.actions,
      hideHeader: true,
      align: 'right',
      cell: ({ id, current }) =>
        !current && (
          <Button size="xs" variant="default" disabled={end.isPending} onClick={() => end.mutate(id)}>
            {t.end}
          </Button>
        ),
    },
  ];

  return (
    <Panel title={t.sessions} description={t.sessionsHint} flush>
      <Loaded query={sessions}>
        {({ items }) => (
          <DataTable label={t.sessions} columns={columns} rows={items} rowKey={({ id }) => id} />
        )}
      </Loaded>
    </Panel>
  );
}
