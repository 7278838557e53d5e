import { ActionIcon, Tooltip } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ListProps } from '#ui';
import { historyRoute } from './history-route.js';
import { useMessages } from './messages.js';

export default function HistoryButton({ resource }: ListProps): ReactNode {
  const { open } = useMessages();
  return (
    <Tooltip label={open}>
      <ActionIcon
        variant="default"
        size="input-sm"
        component={Link}
        to={historyRoute(resource.name)}
        aria-label={open}
      >
        <IconHistory size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
