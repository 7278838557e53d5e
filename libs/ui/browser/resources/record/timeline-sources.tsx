import { Anchor } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { ListJson, RecordJson } from '#api/core';
import {
  api,
  type RecordProps,
  resourceRoute,
  type TimelineEvent,
  type TimelineSource,
  useFieldText,
} from '#ui';
import { useSlots } from '../../app/slots.js';
import { pointingTo, type Related, useRelated } from './related-list.js';

/** What the features contribute, such as the audit trail, and the related lists that are marked for the timeline. */
export function useTimelineSources(props: RecordProps): TimelineSource[] {
  const text = useFieldText();

  function toEvent({ resource, timeline }: Related, item: RecordJson): TimelineEvent {
    const kind = resource.fields.find(
      (field) => field.kind === 'choice' && field.name !== resource.stateField && !field.masked,
    );
    const body = String(item[timeline!.text] ?? '');
    return {
      id: `${resource.name}/${item.id}`,
      at: String(item[timeline!.at]),
      icon: <IconMessage size={14} />,
      title: (
        <>
          {(kind && text(kind, item[kind.name])) || resource.singular}:{' '}
          <Anchor component={Link} to={resourceRoute(resource.name, item.id)} inherit underline="always">
            {item._label}
          </Anchor>
        </>
      ),
      body: body !== item._label && body,
    };
  }

  const ofRelated = useRelated(props.resource).flatMap((related): TimelineSource[] => {
    if (!related.timeline) return [];
    const { at } = related.timeline;
    const load: TimelineSource['load'] = async ({ record, cursor }) => {
      const page = await api.get<ListJson>(related.resource.path, {
        query: { ...pointingTo(record, related), sort: `-${at}`, cursor },
      });
      return { ...page, items: page.items.filter((item) => item[at]).map((item) => toEvent(related, item)) };
    };
    return [{ load }];
  });

  return [...useSlots((feature) => feature.timeline, props), ...ofRelated];
}
