import { Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ErrorAlert, useFormat } from '#ui';
import { useMessages } from './messages.js';
import type { Run } from './use-run.js';

/** The share of the bar at which each phase starts and ends. */
const SPANS = { reading: [0, 30], checking: [30, 100], saving: [30, 100] } as const;

/** The progress bar while a run lasts, and its refusal afterwards. */
export function RunStatus({ run: { progress, error } }: { run: Run }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  if (!progress) return <ErrorAlert error={error} />;

  const { phase, done, total } = progress;
  const [start, end] = SPANS[phase];
  // While reading, the total is unknown, so the bar slows down instead of arriving.
  const share = total ? done / total : done / (done + 10_000);
  return (
    <Stack gap={6}>
      <Progress aria-label={t.phases[phase]} value={Math.round(start + share * (end - start))} animated />
      <Text size="sm" c="dimmed">
        {t.phases[phase]} {done > 0 && format.number(done)}
        {done > 0 && total !== undefined && ` / ${format.number(total)}`}
      </Text>
    </Stack>
  );
}
