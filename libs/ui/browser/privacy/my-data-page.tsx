import type { ReactNode } from 'react';
import type { PrivacyMeta } from '#api/privacy';
import { Empty, Page, Panel, useMeta } from '#ui';
import { AccessTable } from './access-table.js';
import { useMessages } from './messages.js';

export default function MyDataPage(): ReactNode {
  const t = useMessages();
  const self = (useMeta().modules.privacy as PrivacyMeta | undefined)?.self;
  return (
    <Page title={t.myData} description={t.myDataHint}>
      <Panel flush>
        {self ? <AccessTable person={self} view="person" ownLabel={t.you} /> : <Empty title={t.noRecord} />}
      </Panel>
    </Page>
  );
}
