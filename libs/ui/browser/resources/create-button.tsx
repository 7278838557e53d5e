import { Button, type ButtonProps } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RecordJson, ResourceMeta } from '#api/core';
import { resourceRoute } from '#ui';
import { useMessages } from './messages.js';

interface CreateButtonProps extends ButtonProps {
  resource: ResourceMeta;
  /** The record that the new one will point to, and through which field. */
  parent?: { field: string; record: RecordJson };
}

export function CreateButton({ resource, parent, ...props }: CreateButtonProps): ReactNode {
  const t = useMessages();
  if (!resource.can.create) return null;
  // The id in the address gives each parent its own draft; the label stays out of it.
  const search = parent ? `?${new URLSearchParams({ [parent.field]: String(parent.record.id) })}` : '';
  const preset = parent && { [parent.field]: { id: parent.record.id, label: parent.record._label } };
  return (
    <Button
      component={Link}
      to={`${resourceRoute(resource.name)}/new${search}`}
      state={{ preset }}
      leftSection={<IconPlus size={16} />}
      {...props}
    >
      {t.create(resource.singular)}
    </Button>
  );
}
