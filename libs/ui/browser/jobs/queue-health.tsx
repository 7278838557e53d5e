import { Alert, Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobsOverviewJson } from '#api/jobs';
import { useFormat } from '#ui';
import { useMessages } from './messages.js';
import { useDuration } from './run-parts.js';

const SLOW_SECONDS = 300;

/** The figures that say whether work is getting done. Each leads to what it counts. */
export function QueueHealth({ overview }: { overview: JobsOverviewJson }): ReactNode {
  const messages = useMessages();
  const format = useFormat();
  const duration = useDuration();
  const { oldestWaitingSeconds: waited, counts, types, workers, consumers } = overview;
  const live = workers.filter((worker) => worker.live).length;
  const unserved = types.filter((type) => type.state === 'waiting' && !type.served).map((type) => type.name);
  const failing = consumers.filter(({ failures }) => failures > 0).map(({ name }) => name);

  return (
    <>
      {failing.length > 0 && <Alert color="red">{messages.failing(failing.join(', '))}</Alert>}
      {unserved.length > 0 && <Alert color="red">{messages.unserved(unserved.join(', '))}</Alert>}
      <SimpleGrid cols={{ base: 2, sm: 3, lg: 6 }} spacing="sm">
        <Figure
          label={messages.oldestWaiting}
          value={waited === null ? messages.noneWaiting : duration(Math.round(waited))}
          to="?tab=runs&state=queued"
          alarming={waited !== null && waited > SLOW_SECONDS}
        />
        {(['queued', 'running', 'failed', 'needs_review'] as const).map((state) => (
          <Figure
            key={state}
            label={messages.states[state]}
            value={format.number(counts[state])}
            to={`?tab=runs&state=${state}`}
            alarming={(state === 'failed' || state === 'needs_review') && counts[state] > 0}
          />
        ))}
        <Figure
          label={messages.liveWorkers}
          value={format.number(live)}
          to="?tab=workers"
          alarming={live === 0}
        />
      </SimpleGrid>
    </>
  );
}

interface FigureProps {
  label: string;
  value: string;
  to: string;
  alarming: boolean;
}

function Figure({ label, value, to, alarming }: FigureProps): ReactNode {
  return (
    <Paper component={Link} to={to} withBorder p="sm" c="inherit" td="none">
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text size="xl" fw={600} c={alarming ? 'red' : undefined}>
        {value}
      </Text>
    </Paper>
  );
}
