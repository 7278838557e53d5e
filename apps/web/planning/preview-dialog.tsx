import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import type { BookingsJson } from '#api/leave';
import { api, FormDialog, Loaded } from '#ui';
import { Bookings } from './bookings.js';
import { useMessages } from './messages.js';

/** Asks once for each time that the component is shown. */
export function usePreview(path: string, body?: object): UseQueryResult<BookingsJson> {
  return useQuery({
    queryKey: ['shutdown preview', useId()],
    queryFn: () => api.post<BookingsJson>(path, body),
    gcTime: 0,
  });
}

interface PreviewDialogProps {
  preview: UseQueryResult<BookingsJson>;
  hint?: string;
  action?: { isPending: boolean; error: Error | null };
  onBook: () => void;
  onClose: () => void;
}

export function PreviewDialog({ preview, hint, action, onBook, onClose }: PreviewDialogProps): ReactNode {
  const t = useMessages();
  return (
    <FormDialog
      size="lg"
      title={t.preview}
      submitLabel={t.book}
      disabled={!preview.data}
      action={action}
      onSubmit={onBook}
      onClose={onClose}
    >
      {hint}
      <Loaded query={preview}>{(bookings) => <Bookings {...bookings} />}</Loaded>
    </FormDialog>
  );
}
