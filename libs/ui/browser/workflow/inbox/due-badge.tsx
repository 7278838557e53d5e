import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFormat } from '#ui';
import { useInboxMessages } from './messages.js';

export function DueBadge({ due }: { due: string }): ReactNode {
  const t = useInboxMessages();
  const date = useFormat().date(due);
  // Without a zone, this is the end of that day where the user is.
  const isOver = new Date(`${due}T23:59:59`) < new Date();
  return <Badge color={isOver ? 'red' : 'gray'}>{isOver ? t.overdue(date) : t.due(date)}</Badge>;
}
