import { Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ImportResult, RowOutcome } from '#api/import';
import { useFormat } from '#ui';

const OUTCOMES = ['created', 'updated', 'unchanged', 'failed'] as const;

export function Counts({
  result,
  labels,
}: {
  result: ImportResult;
  labels: Record<RowOutcome, string>;
}): ReactNode {
  const format = useFormat();
  return (
    <SimpleGrid component="dl" m={0} cols={{ base: 2, sm: 4 }} spacing="sm">
      {OUTCOMES.map((outcome) => (
        <Paper key={outcome} withBorder px="md" py="sm">
          <Text component="dt" size="sm" c="dimmed">
            {labels[outcome]}
          </Text>
          <Text
            component="dd"
            m={0}
            fz={24}
            fw={600}
            c={outcome === 'failed' && result.failed > 0 ? 'red' : undefined}
          >
            {format.number(result[outcome])}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}
