import { Avatar, Code, SimpleGrid, Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DemoUserJson } from '#api/session';
import { api } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { reloadMeta } from '../../app/meta.js';
import { ErrorAlert } from '../../parts/states.js';
import { tellOtherTabs } from '../tabs.js';
import classes from './demo-users.module.css';

export function DemoUsers({ users }: { users: DemoUserJson[] }): ReactNode {
  const signIn = useAction(
    async (user: string) => {
      await api.post('_keelson/dev/sign-in', { user });
      tellOtherTabs({ type: 'signed-in' });
      await reloadMeta();
    },
    { inlineError: true, refresh: false },
  );

  return (
    <>
      <ErrorAlert error={signIn.error} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs" aria-busy={signIn.isPending}>
        {users.map(({ name, displayName, description }) => (
          <UnstyledButton
            key={name}
            className={classes.user}
            disabled={signIn.isPending}
            onClick={() => signIn.mutate(name)}
          >
            <Avatar component="span" name={displayName} color="keel" size={36} aria-hidden />
            <span>
              <Text span size="sm" fw={600}>
                {displayName}
              </Text>{' '}
              <Code>{name}</Code>{' '}
              <Text span display="block" size="sm" c="dimmed">
                {description}
              </Text>
            </span>
          </UnstyledButton>
        ))}
      </SimpleGrid>
    </>
  );
}
