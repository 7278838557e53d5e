import { Button } from '@mantine/core';
import { IconShieldLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RecordProps } from '#ui';
import { useMessages } from './messages.js';
import { personRoute } from './routes.js';

export default function DeskButton({ resource, record }: RecordProps): ReactNode {
  const t = useMessages();
  const to = personRoute({ resource: resource.name, id: String(record.id) });
  return (
    <Button component={Link} to={to} variant="default" leftSection={<IconShieldLock size={16} />}>
      {t.desk}
    </Button>
  );
}
