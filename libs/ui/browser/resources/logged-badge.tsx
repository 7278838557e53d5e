import { Badge } from '@mantine/core';
import { IconShieldLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ListProps } from '#ui';
import { useMessages } from './messages.js';

/** People should know when their looking is recorded. */
export function LoggedBadge({ resource }: ListProps): ReactNode {
  const t = useMessages();
  return (
    resource.sensitive && (
      <Badge variant="default" c="dimmed" h={22} px={8} leftSection={<IconShieldLock size={13} />}>
        {t.readsAreLogged}
      </Badge>
    )
  );
}
