import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api, FormDialog, recordPath, type RecordProps, useAction } from '#ui';
import { useMessages } from './messages.js';

export default function ApplyPolicy({ resource, record }: RecordProps): ReactNode {
  const t = useMessages();
  const [asking, dialog] = useDisclosure();
  const apply = useAction(() => api.post(`${recordPath(resource, record.id)}/apply`), {
    success: t.applied,
    inlineError: true,
    onSuccess: dialog.close,
  });
  return (
    <>
      <Button variant="default" onClick={dialog.open}>
        {t.apply}
      </Button>
      {asking && (
        <FormDialog
          title={t.apply}
          submitLabel={t.apply}
          action={apply}
          onSubmit={apply.mutate}
          onClose={dialog.close}
        >
          {t.applyHint}
        </FormDialog>
      )}
    </>
  );
}
