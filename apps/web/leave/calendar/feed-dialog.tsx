import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FeedJson } from '#api/leave';
import { api, Loaded, useAction, useApi, useCommonMessages, useFormat } from '#ui';
import { useMessages } from './messages.js';

const FEED = 'api/leave/feed';

function Feed(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const feed = useApi<FeedJson>(FEED);
  const create = useAction(() => api.post<FeedJson>(FEED));
  const revoke = useAction(() => api.delete(FEED), { success: t.revoked, onSuccess: () => create.reset() });
  return (
    <Loaded query={feed}>
      {({ createdAt }) => (
        <Stack>
          <Text size="sm">{t.feedHint}</Text>
          {create.data ? (
            <TextInput
              readOnly
              autoFocus
              label={t.feedAddress}
              description={t.feedOnce}
              value={create.data.url}
              onFocus={({ target }) => target.select()}
            />
          ) : (
            createdAt && <Text size="sm">{t.feedSince(format.instant(createdAt))}</Text>
          )}
          <Group justify="flex-end" gap="xs">
            {createdAt && (
              <Button variant="default" loading={revoke.isPending} onClick={() => revoke.mutate()}>
                {t.revokeFeed}
              </Button>
            )}
            <Button loading={create.isPending} onClick={() => create.mutate()}>
              {t.createFeed}
            </Button>
          </Group>
        </Stack>
      )}
    </Loaded>
  );
}

export function FeedDialog({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  return (
    <Modal
      opened={opened}
      title={t.feedTitle}
      onClose={onClose}
      closeButtonProps={{ 'aria-label': common.close }}
    >
      <Feed />
    </Modal>
  );
}
