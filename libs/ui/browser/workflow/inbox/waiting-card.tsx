import type { ReactNode } from 'react';
import type { InboxJson } from '#api/workflow';
import { CardLines, HomeCard, Loaded, resourceRoute, useApi, useFormat, useMeta } from '#ui';
import { useInboxMessages } from './messages.js';

const SHOWN = 5;

export default function WaitingCard(): ReactNode {
  const t = useInboxMessages();
  const format = useFormat();
  const { resources } = useMeta();
  const inbox = useApi<InboxJson>('_keelson/inbox', { query: { limit: SHOWN } });
  return (
    <HomeCard title={t.forYou} link={{ to: '/inbox', label: inbox.data?.nextCursor ? t.openRest : t.open }}>
      <Loaded query={inbox}>
        {({ items }) => (
          <CardLines
            empty={t.empty}
            lines={items.map(({ resource, id, title, due, submitted }) => ({
              label: title,
              to: resourceRoute(resource, id),
              detail: resources.find(({ name }) => name === resource)?.singular,
              value: due ? t.due(format.date(due)) : submitted && format.relative(submitted.at),
            }))}
          />
        )}
      </Loaded>
    </HomeCard>
  );
}
