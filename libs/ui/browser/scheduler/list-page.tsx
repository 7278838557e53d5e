import { Button, Tabs, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { NotFound, Page, useFormat, useMeta } from '#ui';
import { type Kind, KINDS, schedulerRoute, useKind, useScheduler } from './kinds.js';
import { useMessages } from './messages.js';
import { RunnableTable } from './runnable-table.js';

function Limits(): ReactNode {
  const t = useMessages();
  const { number } = useFormat();
  const { data } = useScheduler();
  if (!data) return null;
  const caps = [
    { ...data.schedules, text: t.schedulesUsed },
    { ...data.monthlyRuns, text: t.runsUsed },
  ].flatMap(({ used, limit, text }) => (limit === null ? [] : text(number(used), number(limit))));
  return (
    <Text size="sm" c="dimmed">
      {caps.join(' · ')}
    </Text>
  );
}

export default function ListPage(): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const { resources } = useMeta();
  const shown = useKind();
  if (!shown) return <NotFound />;
  const { kind, resource } = shown;

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        resource.can.create && (
          <Button component={Link} to={schedulerRoute(kind, 'new')} leftSection={<IconPlus size={16} />}>
            {t.create[kind]}
          </Button>
        )
      }
    >
      <Tabs value={kind} onChange={(tab) => void navigate(schedulerRoute(tab as Kind), { replace: true })}>
        <Tabs.List mb="md">
          {KINDS.map((each) => (
            <Tabs.Tab key={each} value={each}>
              {resources.find(({ name }) => name === each)?.label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={kind}>
          <RunnableTable key={kind} {...shown} />
        </Tabs.Panel>
      </Tabs>
      <Limits />
    </Page>
  );
}
