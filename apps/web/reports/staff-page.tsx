import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ReportsMeta } from '#api/reports';
import { NotFound, Page, useMeta } from '#ui';
import { useAddress } from '../leave/use-address.js';
import { useMessages } from './messages.js';
import { Report } from './report.js';

/** The period and the filters stay as they are when the tab changes. */
export default function StaffPage(): ReactNode {
  const t = useMessages();
  const { staff } = useMeta().modules.reports as ReportsMeta;
  const { parameters, change } = useAddress();
  const open = staff.find(({ name }) => name === parameters.get('tab')) ?? staff[0];
  if (!open) return <NotFound />;
  return (
    <Page title={t.reports} description={t.hint}>
      <Tabs value={open.name} activateTabWithKeyboard={false} onChange={(tab) => change({ tab })}>
        <Tabs.List>
          {staff.map(({ name, title }) => (
            <Tabs.Tab key={name} value={name}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel key={open.name} value={open.name} pt="md">
          <Stack>
            <Report name={open.name} groupings={open.by} filters={['from', 'on', 'office', 'department']} />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
