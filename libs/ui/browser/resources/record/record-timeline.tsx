import { Box, Text, ThemeIcon, Timeline } from '@mantine/core';
import { IconHistory, IconPoint } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import {
  Empty,
  Loaded,
  Panel,
  type RecordProps,
  ShowMore,
  type TimelineEvent,
  type TimelineSource,
  useFormat,
} from '#ui';
import { CreateButton } from '../create-button.js';
import { useMessages } from '../messages.js';
import { mergeEvents } from './merge-events.js';
import { useRelated } from './related-list.js';

function Events({ events }: { events: TimelineEvent[] }): ReactNode {
  const format = useFormat();
  return (
    <Timeline bulletSize={26} lineWidth={1}>
      {events.map(({ id, at, title, icon, by, body }) => (
        <Timeline.Item
          key={id}
          title={title}
          fz="sm"
          style={{ overflowWrap: 'anywhere' }}
          bullet={
            <ThemeIcon variant="light" size={26} radius="xl">
              {icon ?? <IconPoint size={14} />}
            </ThemeIcon>
          }
        >
          <Text size="xs" c="dimmed">
            <time dateTime={at}>{at.includes('T') ? format.instant(at) : format.date(at)}</time>
            {by && ` · ${by}`}
          </Text>
          {body && (
            <Box mt={6} style={{ whiteSpace: 'pre-wrap' }}>
              {body}
            </Box>
          )}
        </Timeline.Item>
      ))}
    </Timeline>
  );
}

export function RecordTimeline({
  resource,
  record,
  sources,
}: RecordProps & { sources: TimelineSource[] }): ReactNode {
  const t = useMessages();
  const addable = useRelated(resource).filter((related) => related.timeline && related.resource.can.create);

  // A page holds the next page of each source. A cursor is null before the first and false after the last.
  const timeline = useInfiniteQuery({
    queryKey: ['timeline', resource.name, record.id],
    initialPageParam: sources.map((): string | null | false => null),
    queryFn: ({ pageParam }) =>
      Promise.all(
        pageParam.map((cursor, index) =>
          cursor === false
            ? { items: [], nextCursor: null }
            : sources[index]!.load({ resource, record, cursor }),
        ),
      ),
    getNextPageParam: (page) =>
      page.some(({ nextCursor }) => nextCursor) ? page.map(({ nextCursor }) => nextCursor ?? false) : null,
    select: ({ pages }) =>
      mergeEvents(
        sources.map((_source, index) => ({
          items: pages.flatMap((page) => page[index]?.items ?? []),
          hasMore: Boolean(pages.at(-1)?.[index]?.nextCursor),
        })),
      ),
    structuralSharing: false,
  });

  return (
    <Panel
      title={t.timeline}
      actions={addable.map(({ resource: target, field }) => (
        <CreateButton
          key={`${target.name}.${field}`}
          resource={target}
          parent={{ field, record }}
          variant="default"
          size="xs"
        />
      ))}
    >
      <Loaded query={timeline}>
        {(events) =>
          events.length > 0 ? <Events events={events} /> : <Empty icon={IconHistory} title={t.noEvents} />
        }
      </Loaded>
      <ShowMore list={timeline} />
    </Panel>
  );
}
