import { Alert, Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { SignInError, SignInOptions } from '#api/session';
import { serverUrl } from '../../api/client.js';
import { Problem } from '../../api/problem.js';
import { useApi } from '../../api/queries.js';
import { reloadMeta } from '../../app/meta.js';
import { Loaded } from '../../parts/states.js';
import { SignedOut, SignedOutPage } from '../../shell/signed-out.js';
import { lastEnding } from '../ending.js';
import { useOtherTabs } from '../tabs.js';
import { withReturn } from '../with-return.js';
import { DemoUsers } from './demo-users.js';
import { useMessages } from './messages.js';

export default function SignInPage(): ReactNode {
  const t = useMessages();
  const options = useApi<SignInOptions>('_keelson/sign-in/options');
  const error = useSearchParams()[0].get('sign_in_error') as SignInError | null;
  const ending = lastEnding.read();
  useOtherTabs(({ type }) => type !== 'ended' && void reloadMeta());

  // The app signs people in by itself.
  if (options.error instanceof Problem && options.error.status === 404) return <SignedOut />;

  const isDemo = Boolean(options.data?.demoUsers.length);
  const failure = error && Object.hasOwn(t.errors, error) && t.errors[error];
  return (
    <SignedOutPage
      title={t.title}
      description={options.data && (isDemo ? t.demoHint : t.providerHint)}
      width={isDemo ? 880 : undefined}
    >
      {failure ? (
        <Alert color="red">{failure}</Alert>
      ) : (
        ending && <Alert role="status">{t.endings[ending]}</Alert>
      )}
      <Loaded query={options}>
        {(ways) => {
          if (isDemo) return <DemoUsers users={ways.demoUsers} />;
          // After a session has ended, the provider's own would let the next person at this desk straight in.
          const own = serverUrl('_keelson/sign-in', { fresh: Boolean(ending ?? error) || undefined });
          const address = ways.provider && error !== 'no_identity' ? own : ways.loginUrl;
          if (!address) return !failure && <Text size="sm">{t.noWay}</Text>;
          return (
            <Button component="a" href={withReturn(address, location.href)}>
              {t.signIn}
            </Button>
          );
        }}
      </Loaded>
    </SignedOutPage>
  );
}
