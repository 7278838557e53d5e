import { Alert, Anchor, Button, Stack } from '@mantine/core';
import { IconClock, IconPencil } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RecordJson } from '#api/core';
import {
  type ListProps,
  Loaded,
  NotFound,
  Page,
  recordPath,
  resourceRoute,
  useApi,
  useList,
  useMeta,
  useResource,
} from '#ui';
import { RecordTabs } from '#ui/record-tabs';
import { ownEmployeeId } from '../leave/rights.js';
import { useMessages } from './messages.js';

function WaitingChanges({ id }: { id: string }): ReactNode {
  const t = useMessages();
  const query = { 'filter[employee][eq]': id, 'filter[state][eq]': 'submitted' };
  const requests = useList('api/change-requests', { query }).data?.items ?? [];
  if (requests.length === 0) return null;
  return (
    <Alert role="status" icon={<IconClock />} title={t.waiting}>
      <Stack gap={4}>
        {requests.map((request) => (
          <Anchor key={request.id} component={Link} inherit to={resourceRoute('change-requests', request.id)}>
            {String(request.summary).replaceAll('\n', ' · ')}
          </Anchor>
        ))}
      </Stack>
    </Alert>
  );
}

function Profile({ resource, id }: ListProps & { id: string }): ReactNode {
  const t = useMessages();
  const own = useApi<RecordJson>(recordPath(resource, id));
  const withoutNotes = { ...resource, fields: resource.fields.filter(({ name }) => name !== 'notes') };
  const edit = (
    <Button
      component={Link}
      to={`${resourceRoute(resource.name, id)}/edit`}
      // With a preset, the form comes back to the page that opened it.
      state={{ preset: {} }}
      leftSection={<IconPencil size={16} />}
    >
      {t.edit}
    </Button>
  );
  return (
    <Page title={t.profile} description={t.profileHint} actions={own.data?._can.update && edit}>
      <WaitingChanges id={id} />
      <Loaded query={own}>{(record) => <RecordTabs resource={withoutNotes} record={record} />}</Loaded>
    </Page>
  );
}

export default function ProfilePage(): ReactNode {
  const resource = useResource('employees');
  const id = ownEmployeeId(useMeta());
  return resource && id ? <Profile resource={resource} id={id} /> : <NotFound />;
}
