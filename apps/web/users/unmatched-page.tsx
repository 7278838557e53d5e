import { Anchor, Button } from '@mantine/core';
import { IconUserCheck } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { RecordJson, RelationJson } from '#api/core';
import {
  api,
  type Column,
  DataTable,
  Empty,
  fieldErrors,
  FormDialog,
  Loaded,
  Page,
  Panel,
  RelationPicker,
  resourceRoute,
  ShowMore,
  useAction,
  useList,
  useResource,
} from '#ui';
import { useMessages } from './messages.js';

interface Unmatched extends RecordJson {
  email: string | null;
  unmatched: string;
}

export default function UnmatchedPage(): ReactNode {
  const t = useMessages();
  const query = { 'filter[unmatched][empty]': false, 'filter[disabled][eq]': false };
  const people = useList<Unmatched>('api/users', { query });
  const reasons = useResource('users')?.fields.find(({ name }) => name === 'unmatched')?.choices;
  const [linking, setLinking] = useState<Unmatched>();

  const columns: Column<Unmatched>[] = [
    {
      header: t.name,
      cell: ({ id, _label }) => (
        <Anchor component={Link} to={resourceRoute('users', id)} inherit>
          {_label}
        </Anchor>
      ),
    },
    { header: t.email, cell: ({ email }) => email },
    { header: t.why, cell: ({ unmatched }) => reasons?.find(({ value }) => value === unmatched)?.label },
    {
      header: t.actions,
      hideHeader: true,
      align: 'right',
      cell: (user) => (
        <Button size="xs" variant="default" onClick={() => setLinking(user)}>
          {t.link}
        </Button>
      ),
    },
  ];

  return (
    <Page title={t.title} description={t.description}>
      <Panel flush>
        <Loaded query={people}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={IconUserCheck} title={t.nobody} description={t.nobodyHint} />
            ) : (
              <DataTable label={t.title} columns={columns} rows={items} rowKey={({ id }) => id} />
            )
          }
        </Loaded>
        <ShowMore list={people} />
      </Panel>
      {linking && <LinkDialog user={linking} onClose={() => setLinking(undefined)} />}
    </Page>
  );
}

function LinkDialog({ user, onClose }: { user: Unmatched; onClose: () => void }): ReactNode {
  const t = useMessages();
  const [employee, setEmployee] = useState<RelationJson | null>(null);
  const link = useAction(
    () => api.patch(`api/users/${user.id}`, { version: user.version, employee: employee?.id }),
    {
      success: t.linked,
      onSuccess: onClose,
      inlineError: true,
    },
  );
  return (
    <FormDialog
      title={t.linkTitle(user._label)}
      submitLabel={t.link}
      action={link}
      fields={['employee']}
      disabled={!employee}
      onSubmit={link.mutate}
      onClose={onClose}
    >
      <RelationPicker
        label={t.employee}
        description={t.employeeHint}
        path="api/users/options/employee"
        value={employee}
        onChange={setEmployee}
        error={fieldErrors(link.error).employee}
      />
    </FormDialog>
  );
}
