import { Anchor, Avatar, Badge, Box, Group, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ColleagueJson } from '#api/directory';
import classes from './directory.module.css';
import { useMessages } from './messages.js';

interface PersonCardProps {
  person: ColleagueJson & { reports?: number };
  /** Whether the chart is open at this person. */
  current?: boolean;
}

export function PersonCard({ person, current }: PersonCardProps): ReactNode {
  const t = useMessages();
  const { id, name, jobTitle, department, office, email, away, reports = 0 } = person;
  const inChart = `/directory?tab=chart&person=${id}`;

  return (
    <Paper withBorder className={classes.card} aria-current={current}>
      <Avatar name={name} aria-hidden />
      <Box miw={0} fz="sm">
        <Group gap="0 8px">
          <Anchor component={Link} to={inChart} fw={600}>
            {name}
          </Anchor>
          {away && <Badge color="orange">{t.away}</Badge>}
        </Group>
        <div>{jobTitle}</div>
        <Text inherit c="dimmed">
          {[department, office.label].filter(Boolean).join(' · ')}
        </Text>
        {email && (
          <Anchor href={`mailto:${encodeURIComponent(email).replace('%40', '@')}`} className={classes.link}>
            {email}
          </Anchor>
        )}
        {reports > 0 && (
          <Anchor component={Link} to={inChart} className={classes.link}>
            {t.reports(reports)}
          </Anchor>
        )}
      </Box>
    </Paper>
  );
}
