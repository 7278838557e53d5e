import { IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Highlight, useApi, useFormat } from '#ui';
import { useInboxMessages } from './messages.js';

export default function InboxHighlight(): ReactNode {
  const t = useInboxMessages();
  const format = useFormat();
  const count = useApi<{ count: number }>('_keelson/inbox/count').data?.count;
  if (!count) return null;
  return (
    <Highlight
      icon={IconInbox}
      label={t.forYou}
      value={format.number(count)}
      link={{ to: '/inbox', label: t.open }}
    />
  );
}
