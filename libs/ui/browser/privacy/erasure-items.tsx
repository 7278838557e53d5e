import { List, SimpleGrid, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ErasureItemJson } from '#api/privacy';
import { useFormat } from '#ui';
import { useMessages } from './messages.js';

interface Side {
  title: string;
  items: ErasureItemJson[];
}

function Items({ title, items }: Side): ReactNode {
  const t = useMessages();
  const format = useFormat();
  return (
    <div>
      <Title order={3} fz="sm" mb="xs">
        {title}
      </Title>
      <List size="sm" spacing="xs" listStyleType="none" p={0}>
        {items.map(({ name, source, outcome, count, labels }) => (
          <List.Item key={name}>
            <Text span inherit fw={500}>
              {labels.name} ({format.number(count)})
            </Text>
            {labels.why && <div>{labels.why}</div>}
            <Text size="xs" c="dimmed">
              {source === 'model' && outcome === 'deleted' ? t.wholeRecords : labels.fields.join(', ')}
            </Text>
          </List.Item>
        ))}
      </List>
    </div>
  );
}

/** What goes beside what stays, for a preview and for a receipt. */
export function ErasureItems({ erased, kept }: { erased: Side; kept: Side }): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
      <Items {...erased} />
      <Items {...kept} />
    </SimpleGrid>
  );
}
