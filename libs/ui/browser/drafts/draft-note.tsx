import { Alert, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { defineMessages } from '../language/define-messages.js';

const useMessages = defineMessages({
  en: { restored: 'What you typed earlier is back. It has not been saved yet.', discard: 'Discard it' },
  tr: { restored: 'Daha önce yazdıklarınız geri getirildi. Henüz kaydedilmedi.', discard: 'Taslağı sil' },
});

/** Tells the user that a form's input came back from a draft, and lets them discard it. */
export function DraftNote({ draft }: { draft: { restored: boolean; discard: () => void } }): ReactNode {
  const t = useMessages();
  if (!draft.restored) return null;
  return (
    <Alert role="status" py="xs">
      <Group justify="space-between" gap="xs">
        {t.restored}
        <Button size="xs" variant="default" onClick={draft.discard}>
          {t.discard}
        </Button>
      </Group>
    </Alert>
  );
}
