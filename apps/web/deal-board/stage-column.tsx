import { Badge, Group, Text, Title } from '@mantine/core';
import { type DragEvent, type ReactNode, useId } from 'react';
import type { Choice, RecordId, ResourceMeta } from '#api/core';
import type { TransitionJson } from '#api/workflow';
import { Loaded, ShowMore, useFormat, useList, useOffers } from '#ui';
import classes from './board.module.css';
import { DealCard } from './deal-card.js';
import type { Deal, StageTotal } from './deal.js';
import { useMessages } from './messages.js';

const PAGE_SIZE = 20;

/** The deal that is being dragged, and how to move it. */
export interface Drag {
  deal: Deal;
  take: (transition: TransitionJson) => void;
}

interface StageColumnProps {
  resource: ResourceMeta;
  stage: Choice;
  filter: Record<string, string | undefined>;
  totals: StageTotal[];
  drag?: Drag;
  /** The deal that the user last moved here. */
  arrived?: unknown;
  onDrag: (drag?: Drag) => void;
  onMoved: (id: RecordId, to: unknown) => void;
}

export function StageColumn(props: StageColumnProps): ReactNode {
  const { resource, stage, filter, totals, drag, arrived, onDrag, onMoved } = props;
  const t = useMessages();
  const format = useFormat();
  const titleId = useId();
  // Of closed deals the latest matter, and of open ones the next.
  const sort = ['won', 'lost'].includes(stage.value) ? '-closeDate' : 'closeDate';
  const deals = useList<Deal>(resource.path, {
    query: { ...filter, 'filter[stage]': stage.value, sort, limit: PAGE_SIZE },
    keepPrevious: true,
  });
  const offers = useOffers({ resource, record: drag?.deal ?? { id: '' } }, drag !== undefined);
  const way = offers.data?.transitions.find(({ to }) => to === stage.value);
  const count = totals.reduce((sum, total) => sum + total.count, 0);

  function drop(event: DragEvent): void {
    event.preventDefault();
    if (way) drag?.take(way);
    onDrag(undefined);
  }

  return (
    <section
      className={classes.column}
      aria-labelledby={titleId}
      data-accepts={way ? '' : undefined}
      onDragOver={(event) => way && event.preventDefault()}
      onDrop={drop}
    >
      <div className={classes.heading}>
        <Group gap="xs" justify="space-between" wrap="nowrap">
          <Title order={2} id={titleId} fz="sm">
            {stage.label}
          </Title>
          <Badge color="gray" role="img" aria-label={t.deals(count)}>
            {count}
          </Badge>
        </Group>
        {totals.map((total) => (
          <Text key={total.currency} fz={13}>
            {format.money(total)}
          </Text>
        ))}
      </div>
      <Loaded query={deals}>
        {({ items }) =>
          items.length === 0 ? (
            <Text size="sm" c="dimmed" ta="center" py="md">
              {t.empty}
            </Text>
          ) : (
            <ul className={classes.cards}>
              {items.map((deal) => (
                <DealCard
                  key={deal.id}
                  resource={resource}
                  deal={deal}
                  justMoved={deal.id === arrived}
                  onDrag={(take) => onDrag(take && { deal, take })}
                  onMoved={(to) => onMoved(deal.id, to)}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={deals} />
    </section>
  );
}
