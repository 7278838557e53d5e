import type { ReactNode } from 'react';
import { CardLines, HomeCard, Loaded, resourceRoute, useApi, useFormat, useResource } from '#ui';
import type { StageTotal } from '../deal-board/deal.js';
import { useMessages } from './messages.js';

const CLOSED = ['won', 'lost'];

export default function PipelineCard(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const choices = useResource('deals')?.fields.find(({ name }) => name === 'stage')?.choices ?? [];
  const stages = choices.filter(({ value }) => !CLOSED.includes(value));
  const totals = useApi<{ items: StageTotal[] }>('api/deal-totals', {
    query: { 'filter[stage][in]': stages.map(({ value }) => value).join() },
  });
  return (
    <HomeCard
      title={t.pipeline}
      description={t.pipelineHint}
      link={{ to: '/pipeline?by=month', label: t.openPipeline }}
    >
      <Loaded query={totals}>
        {({ items }) => (
          <CardLines
            empty={t.noDeals}
            lines={stages.flatMap(({ value: stage, label }) => {
              const byCurrency = items.filter((total) => total.stage === stage);
              if (byCurrency.length === 0) return [];
              return {
                label,
                to: `${resourceRoute('deals')}?filter[stage][eq]=${stage}`,
                detail: t.deals(byCurrency.reduce((sum, { count }) => sum + count, 0)),
                value: byCurrency.map((total) => format.money(total)).join('\n'),
              };
            })}
          />
        )}
      </Loaded>
    </HomeCard>
  );
}
