import { Group, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { RelationJson } from '#api/core';
import { api, fieldErrors, FormDialog, RelationPicker, useAction, useCommonMessages, useMeta } from '#ui';
import { useDelegationMessages } from './messages.js';

const PEOPLE = '_keelson/delegations/people';

export function DelegationDialog({
  forAnyone,
  onClose,
}: {
  forAnyone: boolean;
  onClose: () => void;
}): ReactNode {
  const t = useDelegationMessages();
  const common = useCommonMessages();
  const me = useMeta().user;
  const [user, setUser] = useState<RelationJson | null>({ id: me.name, label: me.displayName });
  const [delegate, setDelegate] = useState<RelationJson | null>(null);
  const [startDate, setStartDate] = useState('');
  const [endDate, setEndDate] = useState('');
  const add = useAction(
    () => api.post('_keelson/delegations', { user: user?.id, delegate: delegate?.id, startDate, endDate }),
    { success: common.saved, onSuccess: onClose, inlineError: true },
  );
  const errors = fieldErrors(add.error);

  return (
    <FormDialog
      title={t.add}
      submitLabel={common.save}
      action={add}
      fields={['user', 'delegate', 'startDate', 'endDate']}
      onSubmit={() => add.mutate()}
      onClose={onClose}
    >
      {forAnyone && (
        <RelationPicker
          required
          path={PEOPLE}
          label={t.user}
          value={user}
          onChange={setUser}
          error={errors.user}
        />
      )}
      <RelationPicker
        required
        path={PEOPLE}
        label={t.delegate}
        value={delegate}
        onChange={setDelegate}
        error={errors.delegate}
      />
      <Group grow align="flex-start" gap="sm">
        <TextInput
          required
          type="date"
          label={t.firstDay}
          value={startDate}
          onChange={(event) => setStartDate(event.currentTarget.value)}
          error={errors.startDate}
        />
        <TextInput
          required
          type="date"
          label={t.lastDay}
          min={startDate}
          value={endDate}
          onChange={(event) => setEndDate(event.currentTarget.value)}
          error={errors.endDate}
        />
      </Group>
    </FormDialog>
  );
}
