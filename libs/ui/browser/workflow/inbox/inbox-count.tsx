import { Badge, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '#ui';
import { useInboxMessages } from './messages.js';

const POLL_MS = 60_000;

/** The count shows no record, so polling it logs no read. */
export default function InboxCount(): ReactNode {
  const t = useInboxMessages();
  const count = useApi<{ count: number }>('_keelson/inbox/count', { refetchInterval: POLL_MS }).data?.count;
  if (!count) return null;
  return (
    <Badge variant="filled" size="sm" px={6} miw={20}>
      <span aria-hidden>{count > 99 ? '99+' : count}</span>
      <VisuallyHidden>{t.waiting(count)}</VisuallyHidden>
    </Badge>
  );
}
