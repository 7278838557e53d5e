import type { ReactNode } from 'react';
import { Page, PageTabs } from '#ui';
import { useMessages } from './messages.js';
import { OrgChart } from './org-chart.js';
import { PeopleList } from './people-list.js';

export default function DirectoryPage(): ReactNode {
  const t = useMessages();
  return (
    <Page title={t.title}>
      <PageTabs
        tabs={[
          { id: 'people', label: t.people, content: <PeopleList /> },
          { id: 'chart', label: t.chart, content: <OrgChart /> },
        ]}
      />
    </Page>
  );
}
