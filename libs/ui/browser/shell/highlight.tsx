import { Anchor, Group, Text, ThemeIcon } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Panel } from '../parts/page.js';

interface HighlightProps {
  icon: Icon;
  label: string;
  value: string;
  link: { to: string; label: string };
}

/** One figure on the home page, and where to act on it. */
export function Highlight({ icon: Symbol, label, value, link }: HighlightProps): ReactNode {
  return (
    <Panel>
      <Group justify="space-between" align="flex-start" wrap="nowrap">
        <div>
          <Text size="sm" c="dimmed">
            {label}
          </Text>
          <Text fz={22} fw={620} mb={4}>
            {value}
          </Text>
          <Anchor component={Link} to={link.to} size="sm" fw={550}>
            {link.label}
          </Anchor>
        </div>
        <ThemeIcon variant="light" size={38}>
          <Symbol size={21} stroke={1.7} />
        </ThemeIcon>
      </Group>
    </Panel>
  );
}
