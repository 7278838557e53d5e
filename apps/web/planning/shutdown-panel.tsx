import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { BookingsJson } from '#api/leave';
import { api, Loaded, Panel, recordPath, type RecordProps, useAction, useApi } from '#ui';
import { Bookings } from './bookings.js';
import { useMessages } from './messages.js';
import { PreviewDialog, usePreview } from './preview-dialog.js';

function BookRest({ path, onClose }: { path: string; onClose: () => void }): ReactNode {
  const t = useMessages();
  const preview = usePreview(`${path}/preview`);
  const book = useAction(() => api.post(path), { success: t.booked, inlineError: true, onSuccess: onClose });
  return (
    <PreviewDialog
      preview={preview}
      hint={t.bookRestHint}
      action={book}
      onBook={book.mutate}
      onClose={onClose}
    />
  );
}

export default function ShutdownPanel({ resource, record }: RecordProps): ReactNode {
  const t = useMessages();
  const [asking, dialog] = useDisclosure();
  const path = `${recordPath(resource, record.id)}/bookings`;
  const bookings = useApi<BookingsJson>(path);
  return (
    <Panel
      title={t.booked}
      actions={
        record._can.update && (
          <Button variant="default" size="xs" onClick={dialog.open}>
            {t.bookRest}
          </Button>
        )
      }
    >
      <Loaded query={bookings}>{(data) => <Bookings {...data} />}</Loaded>
      {asking && <BookRest path={path} onClose={dialog.close} />}
    </Panel>
  );
}
