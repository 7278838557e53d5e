import type { ReactNode } from 'react';
import { NotFound, Page, PageTabs, usePermission } from '#ui';
import { FindPerson } from './find-person.js';
import { Inventory } from './inventory.js';
import { useMessages } from './messages.js';
import { Overview } from './overview.js';

export default function DeskPage(): ReactNode {
  const t = useMessages();
  if (!usePermission('privacy.read')) return <NotFound />;
  return (
    <Page title={t.desk} description={t.deskHint}>
      <PageTabs
        tabs={[
          { id: 'people', label: t.people, content: <FindPerson /> },
          { id: 'overview', label: t.overview, content: <Overview /> },
          { id: 'inventory', label: t.inventory, content: <Inventory /> },
        ]}
      />
    </Page>
  );
}
