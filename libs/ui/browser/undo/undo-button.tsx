import { Button } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { historyRoute } from './history-route.js';
import { useMessages } from './messages.js';

export function UndoButton({ resource, importId }: { resource: string; importId?: string }): ReactNode {
  const t = useMessages();
  if (!importId) return null;
  return (
    <Button
      variant="default"
      mr="auto"
      component={Link}
      to={historyRoute(resource, importId)}
      leftSection={<IconArrowBackUp size={16} />}
    >
      {t.undoImport}
    </Button>
  );
}
