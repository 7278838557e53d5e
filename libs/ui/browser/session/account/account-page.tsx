import type { ReactNode } from 'react';
import { Page } from '../../parts/page.js';
import { NotFound } from '../../parts/states.js';
import { useSessionMeta } from '../session-meta.js';
import { useMessages } from './messages.js';
import { SessionsPanel } from './sessions-panel.js';
import { TokensPanel } from './tokens-panel.js';

export default function AccountPage(): ReactNode {
  const t = useMessages();
  const meta = useSessionMeta();
  if (!meta) return <NotFound />;
  return (
    <Page title={t.title}>
      <SessionsPanel />
      {meta.tokenKinds.length > 0 && <TokensPanel kinds={meta.tokenKinds} />}
    </Page>
  );
}
