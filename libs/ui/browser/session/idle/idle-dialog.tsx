import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { SessionMeta } from '#api/session';
import { useCommonMessages } from '../../language/common-messages.js';
import { useFocusReturnOnUnmount } from '../../parts/form-dialog.js';
import { notify } from '../../parts/notify.js';
import { signOut } from '../ending.js';
import { useMessages } from '../messages.js';
import { ReauthLink } from '../reauth/reauth-link.js';
import type { Countdown } from './session-timer.js';

interface IdleDialogProps {
  countdown: Countdown;
  meta: SessionMeta;
  onStay: () => void;
}

/** Mantine writes its own role over any that is passed. */
function markAsAlert(dialog: HTMLElement | null): void {
  dialog?.setAttribute('role', 'alertdialog');
}

/** Not loaded lazily: after a deploy its file would be gone, and the session would end without a warning. */
export function IdleDialog(props: IdleDialogProps): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  // At the absolute limit there is nothing to press, so people may go back to finish what they were doing.
  const onClose = props.countdown.extendable ? props.onStay : () => setDismissed(true);
  return !dismissed && <Warning {...props} onStay={onClose} />;
}

function Warning({ countdown: { seconds, extendable }, meta, onStay }: IdleDialogProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  useFocusReturnOnUnmount();
  return (
    <Modal.Root opened onClose={onStay} closeOnClickOutside={false} zIndex={1000}>
      <Modal.Overlay />
      <Modal.Content ref={markAsAlert}>
        <Modal.Header role="none">
          <Modal.Title>{extendable ? t.idleTitle : t.limitTitle}</Modal.Title>
        </Modal.Header>
        <Modal.Body>
          <Stack gap="xs">
            <Text role="timer" size="sm" fw={600}>
              {t.countdown(seconds)}
            </Text>
            <Text size="sm">{t.typingKept}</Text>
            <Group justify="flex-end" gap="xs" mt="xs">
              <Button variant="default" onClick={() => signOut(meta).catch(notify.error)}>
                {t.signOut}
              </Button>
              {!extendable && meta.reauthUrl && (
                <ReauthLink address={meta.reauthUrl} variant="default">
                  {t.signInAgain}
                </ReauthLink>
              )}
              <Button data-autofocus onClick={onStay}>
                {extendable ? t.stay : common.close}
              </Button>
            </Group>
          </Stack>
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
