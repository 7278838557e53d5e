import { Button, Switch } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { ResourceMeta } from '#api/core';
import { Loaded, NotFound, Page, resourceRoute, useApi, useMeta, useResource } from '#ui';
import classes from './board.module.css';
import type { StageTotal } from './deal.js';
import { useMessages } from './messages.js';
import { type Drag, StageColumn } from './stage-column.js';

function Board({ deals }: { deals: ResourceMeta }): ReactNode {
  const t = useMessages();
  const { user } = useMeta();
  const [parameters, setParameters] = useSearchParams();
  const [drag, setDrag] = useState<Drag>();
  const [moved, setMoved] = useState<{ id: unknown; to: unknown }>();
  const onlyMine = parameters.has('mine');
  const filter = { 'filter[owner]': onlyMine ? user.id : undefined };
  const totals = useApi<{ items: StageTotal[] }>('api/deal-totals', { query: filter, keepPrevious: true });
  const stages = deals.fields.find(({ name }) => name === deals.stateField)?.choices ?? [];

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        deals.can.create && (
          <>
            <Switch
              label={t.onlyMine}
              mr="xs"
              checked={onlyMine}
              onChange={() => setParameters(onlyMine ? {} : { mine: '' }, { replace: true })}
            />
            <Button
              component={Link}
              to={`${resourceRoute(deals.name)}/new`}
              leftSection={<IconPlus size={16} />}
            >
              {t.create}
            </Button>
          </>
        )
      }
    >
      <Loaded query={totals}>
        {({ items }) => (
          <div className={classes.board}>
            {stages.map((stage) => (
              <StageColumn
                key={stage.value}
                resource={deals}
                stage={stage}
                filter={filter}
                totals={items.filter((total) => total.stage === stage.value)}
                drag={drag}
                arrived={moved?.to === stage.value ? moved.id : undefined}
                onDrag={setDrag}
                onMoved={(id, to) => setMoved({ id, to })}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

export default function BoardPage(): ReactNode {
  const deals = useResource('deals');
  return deals ? <Board deals={deals} /> : <NotFound />;
}
