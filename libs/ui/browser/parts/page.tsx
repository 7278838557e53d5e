import { Anchor, Box, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChevronLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMeta } from '../app/meta.js';
import classes from './parts.module.css';

interface PageProps {
  title: string;
  /** The browser tab's title, where `title` is personal and should stay out of the browser's history. */
  tabTitle?: string;
  description?: ReactNode;
  /** Shown beside the title, such as a status. */
  badge?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  /** For forms and other pages that read best in one column. */
  narrow?: boolean;
  children?: ReactNode;
}

/** The frame of every page: one heading, its actions, and the content stacked below. */
export function Page({
  title,
  tabTitle,
  description,
  badge,
  actions,
  back,
  narrow,
  children,
}: PageProps): ReactNode {
  useDocumentTitle(`${tabTitle ?? title} · ${useMeta().appName}`);
  return (
    <Stack maw={narrow ? 820 : undefined}>
      <div>
        {back && (
          <Anchor component={Link} to={back.to} className={classes.back}>
            <IconChevronLeft size={15} />
            {back.label}
          </Anchor>
        )}
        <Group justify="space-between" align="flex-start" gap="sm">
          <Box miw={0} flex="1 1 240px">
            <Group gap="4px 12px" mih={36}>
              <Title order={1} className={classes.title}>
                {title}
              </Title>
              {badge}
            </Group>
            {description && (
              <Text component="div" size="sm" c="dimmed" maw={720}>
                {description}
              </Text>
            )}
          </Box>
          {actions && (
            <Group gap="xs" className={classes.actions}>
              {actions}
            </Group>
          )}
        </Group>
      </div>
      {children}
    </Stack>
  );
}

interface PanelProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the content, for a table. */
  flush?: boolean;
  children?: ReactNode;
}

/** A card on a page. */
export function Panel({ title, description, actions, flush, children }: PanelProps): ReactNode {
  return (
    <Paper component="section" withBorder className={classes.panel}>
      {(title || actions) && (
        <Group justify="space-between" gap="xs" className={classes.panelHeader}>
          <Box miw={0} flex={description ? '1 1 240px' : '1 1 auto'}>
            {title && <Title order={2}>{title}</Title>}
            {description && (
              <Text component="div" size="sm" c="dimmed">
                {description}
              </Text>
            )}
          </Box>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
      )}
      <div className={flush ? undefined : classes.panelBody}>{children}</div>
    </Paper>
  );
}

/** Labelled values, in as many columns as fit. */
export function Facts({
  items,
}: {
  items: { label: string; value: ReactNode; wide?: boolean }[];
}): ReactNode {
  return (
    <dl className={classes.facts}>
      {items.map(({ label, value, wide }, index) => (
        <div key={index} data-wide={wide || undefined}>
          <dt>{label}</dt>
          <dd>{value ?? '—'}</dd>
        </div>
      ))}
    </dl>
  );
}
