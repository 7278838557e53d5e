import { Group, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ScriptRunJson, StepRunJson } from '#api/scheduler';
import { StatusBadge, useFormat } from '#ui';
import { useMessages } from '../messages.js';
import { TaskName } from '../parts.js';
import { Duration } from './run-facts.js';

function StepFacts({ run, step }: { run: ScriptRunJson; step: StepRunJson }): ReactNode {
  const t = useMessages();
  const { number, instant } = useFormat();
  const time = (at: string): string => instant(at, { dateStyle: 'medium', timeStyle: 'medium' });
  const { result, at, found, done = 0, total, attempts = 0, statusCode, durationMs } = step;
  const facts = [
    result === 'waiting' && run.continuesAt ? t.continuesAt(time(run.continuesAt)) : at && time(at),
    found !== undefined && t.found(number(found)),
    total !== undefined && t.done(number(done), number(total)),
    attempts > 1 && t.attempts(number(attempts)),
    statusCode,
  ].filter(Boolean);
  return (
    <Text size="sm" c="dimmed">
      {facts.join(' · ')}
      {durationMs !== undefined && (
        <>
          {' · '}
          <Duration ms={durationMs} />
        </>
      )}
    </Text>
  );
}

export function RunSteps({ run, label }: { run: ScriptRunJson; label: string }): ReactNode {
  const t = useMessages();
  return (
    <Stack component="ol" aria-label={label} gap="xs" p={0} m={0} style={{ listStyle: 'none' }}>
      {run.steps.map((step, index) => (
        <Paper component="li" key={index} withBorder p="xs">
          <Group justify="space-between" wrap="nowrap" gap="xs">
            <Text size="sm" fw={500}>
              {index + 1}. <TaskName task={step.task} />
            </Text>
            <StatusBadge status={step.result === 'pending' ? 'idle' : step.result}>
              {t.stepResults[step.result]}
            </StatusBadge>
          </Group>
          <StepFacts run={run} step={step} />
        </Paper>
      ))}
    </Stack>
  );
}

/** Where a run with several steps stands, unless it has succeeded. */
export function CurrentStep({ run: { steps, result } }: { run: ScriptRunJson }): ReactNode {
  const t = useMessages();
  const index = steps.findIndex((step) => step.result !== 'succeeded');
  if (steps.length < 2 || index < 0 || result === 'succeeded') return null;
  return (
    <Text size="xs" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
      {t.stepOf(index + 1, steps.length)}
    </Text>
  );
}
