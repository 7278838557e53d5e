import { type ReactNode, useEffect } from 'react';
import type { Me } from '#api/session';
import { useApi } from '../../api/queries.js';
import { Page } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { useMessages } from '../messages.js';
import { tellOtherTabs } from '../tabs.js';

/** The end of signing in again: it tells the tab that is waiting, and closes if the browser lets it. */
export default function ReturnPage(): ReactNode {
  const t = useMessages();
  const me = useApi<Me>('_keelson/me');
  const isFresh = me.data?.fresh;

  useEffect(() => {
    if (!isFresh) return;
    tellOtherTabs({ type: 'signed-in' });
    close();
  }, [isFresh]);

  return (
    <Loaded query={me}>
      {({ fresh }) => (
        <Page
          title={fresh ? t.confirmed : t.notConfirmed}
          description={fresh ? t.confirmedHint : t.notConfirmedHint}
        />
      )}
    </Loaded>
  );
}
