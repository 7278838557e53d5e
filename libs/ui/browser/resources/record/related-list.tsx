import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RecordJson, ResourceMeta } from '#api/core';
import { Empty, Loaded, Panel, resourceRoute, ShowMore, useList, useMeta } from '#ui';
import { CreateButton } from '../create-button.js';
import { useMessages } from '../messages.js';
import { RecordTable } from '../record-table.js';

export type Related = Omit<ResourceMeta['related'][number], 'resource'> & { resource: ResourceMeta };

/** The lists that point to a resource, as far as the user may read them. */
export function useRelated(resource: ResourceMeta): Related[] {
  const { resources } = useMeta();
  return resource.related.flatMap((related) =>
    resources
      .filter(({ name }) => name === related.resource)
      .map((found) => ({ ...related, resource: found })),
  );
}

export function pointingTo(record: RecordJson, { field }: Related): Record<string, string> {
  return { [`filter[${field}][eq]`]: String(record.id) };
}

export function RelatedList({ related, record }: { related: Related; record: RecordJson }): ReactNode {
  const t = useMessages();
  const { resource, field, label } = related;
  const query = pointingTo(record, related);
  const list = useList(resource.path, { query });
  const fields = resource.fields.filter(({ name, inGrid }) => inGrid && name !== field);

  return (
    <Panel
      flush
      title={label}
      actions={
        <>
          <Button
            component={Link}
            to={`${resourceRoute(resource.name)}?${new URLSearchParams(query)}`}
            variant="subtle"
            size="xs"
          >
            {t.openList}
          </Button>
          <CreateButton resource={resource} parent={{ field, record }} variant="default" size="xs" />
        </>
      }
    >
      <Loaded query={list}>
        {({ items }) =>
          items.length > 0 ? (
            <RecordTable resource={resource} fields={fields} records={items} />
          ) : (
            <Empty title={t.noRecords} />
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Panel>
  );
}
