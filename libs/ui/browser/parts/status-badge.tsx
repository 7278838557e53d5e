import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';

const STATUSES_BY_COLOR = {
  green: ['approved', 'won', 'done', 'succeeded', 'completed', 'paid', 'active', 'ok'],
  yellow: ['submitted', 'pending', 'waiting', 'queued', 'scheduled', 'retrying', 'needs_review'],
  red: ['rejected', 'lost', 'failed', 'dead', 'refused'],
  gray: ['draft', 'cancelled', 'withdrawn', 'discarded', 'closed', 'disabled', 'skipped', 'idle'],
};

/** A state, in the colour that its stored name has on every screen. */
export function StatusBadge({ status, children }: { status: string; children: ReactNode }): ReactNode {
  const color = Object.entries(STATUSES_BY_COLOR).find(([, statuses]) => statuses.includes(status))?.[0];
  return (
    <Badge color={color} fz="xs" h={22} px={8} miw="max-content">
      {children}
    </Badge>
  );
}
