import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { ImportJson, UndoJson } from '#api/resources';
import { api, FormDialog, Loading, notify, useAction, useCommonMessages, useFormat } from '#ui';
import { EffectList } from '../parts/effect-list.js';
import { useMessages } from './messages.js';
import { UndoSummary } from './undo-summary.js';

interface UndoDialogProps {
  past: ImportJson;
  name: string;
  onClose: () => void;
}

/** Shows what an undo would do, and then does it. */
export function UndoDialog({ past, name, onClose }: UndoDialogProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const { instant } = useFormat();
  const path = `_keelson/imports/${past.id}/undo`;
  const preview = useAction(() => api.post<UndoJson>(`${path}/preview`), {
    inlineError: true,
    refresh: false,
  });
  const undo = useAction(() => api.post<UndoJson>(path), {
    inlineError: true,
    onSuccess({ kept }) {
      if (kept.length > 0) return;
      notify.success(t.done(name));
      onClose();
    },
  });
  const startPreview = useEffectEvent(() => preview.mutate());
  useEffect(() => startPreview(), []);

  if (undo.data?.kept.length) {
    return (
      <Modal opened size="lg" title={t.partlyDone} onClose={onClose}>
        <Stack fz="sm">
          <UndoSummary result={undo.data} words={t.did} />
          <Group justify="flex-end">
            <Button onClick={onClose}>{common.close}</Button>
          </Group>
        </Stack>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={t.question[past.kind]}
      submitLabel={t.undo}
      size="lg"
      danger
      disabled={
        !preview.data ||
        (preview.data.undone + preview.data.withdrawn === 0 &&
          !preview.data.kept.some(({ code }) => code === 'held'))
      }
      action={{ isPending: undo.isPending, error: undo.error ?? preview.error }}
      onSubmit={undo.mutate}
      onClose={onClose}
    >
      <Text inherit c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {[name, past.userLabel, instant(past.at)].join(' · ')}
      </Text>
      {preview.data ? <UndoSummary result={preview.data} words={t.will} /> : !preview.error && <Loading />}
      <EffectList effects={preview.data?.effects ?? []} />
    </FormDialog>
  );
}
