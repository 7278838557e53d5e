import type { ReactNode } from 'react';
import type { RecordJson, RelationJson } from '#api/core';
import { CardLines, HomeCard, Loaded, resourceRoute, ShowMore, useFormat, useList, useMeta } from '#ui';
import { addDays, today } from '../leave/dates.js';
import { useMessages } from './messages.js';

type Task = RecordJson & { dueDate: string; company: RelationJson | null };

export default function TasksCard(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const open = {
    'filter[owner][eq]': useMeta().user.id,
    'filter[kind][eq]': 'task',
    'filter[done][eq]': 'false',
    sort: 'dueDate',
  };
  const due = useList<Task>('api/activities', {
    query: { ...open, 'filter[dueDate][lte]': addDays(today(), 7), limit: 5 },
  });
  return (
    <HomeCard
      title={t.tasks}
      description={t.tasksHint}
      link={{ to: `${resourceRoute('activities')}?${new URLSearchParams(open)}`, label: t.allTasks }}
    >
      <Loaded query={due}>
        {({ items }) => (
          <CardLines
            empty={t.noTasks}
            lines={items.map(({ id, _label, dueDate, company }) => ({
              label: _label,
              to: resourceRoute('activities', id),
              detail: company?.label,
              value: dueDate < today() ? `${format.date(dueDate)}\n${t.overdue}` : format.date(dueDate),
            }))}
          />
        )}
      </Loaded>
      <ShowMore list={due} />
    </HomeCard>
  );
}
