import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Boundary } from './boundary.js';

interface Tab {
  id: string;
  label: string;
  content: ReactNode;
}

/** Tabs that keep their place in the address. Only the open one loads. */
export function PageTabs({ tabs }: { tabs: [Tab, ...Tab[]] }): ReactNode {
  const [address, setAddress] = useSearchParams();
  const open = tabs.find(({ id }) => id === address.get('tab')) ?? tabs[0];
  return (
    <Tabs
      value={open.id}
      activateTabWithKeyboard={false}
      onChange={(tab) => setAddress(tab && tab !== tabs[0].id ? { tab } : {}, { replace: true })}
    >
      <Tabs.List>
        {tabs.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={open.id} value={open.id} pt="md">
        <Stack>
          <Boundary>{open.content}</Boundary>
        </Stack>
      </Tabs.Panel>
    </Tabs>
  );
}
