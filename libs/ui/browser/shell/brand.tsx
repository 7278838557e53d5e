import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import logo from './logo.svg';

export function Brand({ name }: { name: string }): ReactNode {
  return (
    <Group gap={10} wrap="nowrap">
      <link rel="icon" href={logo} />
      <img src={logo} alt="" width={28} height={28} />
      <Text span fw={650} fz={17} lts="-0.01em" truncate>
        {name}
      </Text>
    </Group>
  );
}
