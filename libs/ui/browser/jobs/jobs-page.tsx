import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { JobsOverviewJson } from '#api/jobs';
import { Loaded, Page, useApi } from '#ui';
import { useMessages } from './messages.js';
import { ConsumersTable, SchedulesTable, TypesTable, WorkersTable } from './overview-tables.js';
import { QueueHealth } from './queue-health.js';
import { REFRESH_MS } from './run-parts.js';
import { RunsTable } from './runs-table.js';

const TABS = ['types', 'runs', 'schedules', 'feed', 'workers'] as const;

export default function JobsPage(): ReactNode {
  const messages = useMessages();
  const [search, setSearch] = useSearchParams();
  const overview = useApi<JobsOverviewJson>('_keelson/jobs', { refetchInterval: REFRESH_MS });
  const tab = TABS.find((name) => name === search.get('tab')) ?? 'types';

  return (
    <Page title={messages.title} description={messages.description}>
      <Loaded query={overview}>
        {(data) => (
          <>
            <QueueHealth overview={data} />
            <Tabs value={tab} onChange={(name) => name && setSearch({ tab: name })} keepMounted={false}>
              <Tabs.List mb="md">
                {TABS.map((name) => (
                  <Tabs.Tab key={name} value={name}>
                    {messages.tabs[name]}
                  </Tabs.Tab>
                ))}
              </Tabs.List>
              <Tabs.Panel value="types">
                <TypesTable types={data.types} />
              </Tabs.Panel>
              <Tabs.Panel value="runs">
                <RunsTable types={data.types.map(({ name }) => name)} />
              </Tabs.Panel>
              <Tabs.Panel value="schedules">
                <SchedulesTable schedules={data.schedules} />
              </Tabs.Panel>
              <Tabs.Panel value="feed">
                <ConsumersTable consumers={data.consumers} />
              </Tabs.Panel>
              <Tabs.Panel value="workers">
                <WorkersTable workers={data.workers} />
              </Tabs.Panel>
            </Tabs>
          </>
        )}
      </Loaded>
    </Page>
  );
}
