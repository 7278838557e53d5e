import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { ChartNodeJson, ReportingLineJson } from '#api/directory';
import { Empty, Loaded, ShowMore, useApi, useList } from '#ui';
import classes from './directory.module.css';
import { useMessages } from './messages.js';
import { PersonCard } from './person-card.js';

/** One person with their managers above and their reports below, which fits a phone at any depth. */
export function OrgChart(): ReactNode {
  const id = useSearchParams()[0].get('person');
  return id ? <Around id={id} /> : <Level />;
}

function Around({ id }: { id: string }): ReactNode {
  const t = useMessages();
  const line = useApi<ReportingLineJson>(`api/org-chart/${encodeURIComponent(id)}`, { keepPrevious: true });

  return (
    <>
      <Anchor component={Link} to="/directory?tab=chart" size="sm">
        {t.top}
      </Anchor>
      <Loaded query={line}>{({ items }) => <Branch line={items} />}</Loaded>
    </>
  );
}

function Branch({ line }: { line: ChartNodeJson[] }): ReactNode {
  const t = useMessages();
  const person = line.at(-1);

  return (
    <div>
      <ol className={classes.line} aria-label={t.line}>
        {line.map((each) => (
          <li key={each.id} data-leads={each.reports > 0 || undefined}>
            <PersonCard person={each} current={each === person} />
          </li>
        ))}
      </ol>
      {person && person.reports > 0 && (
        <div className={classes.team}>
          <Level manager={person} />
        </div>
      )}
    </div>
  );
}

function Level({ manager }: { manager?: ChartNodeJson }): ReactNode {
  const t = useMessages();
  const level = useList<ChartNodeJson>('api/org-chart', { query: { manager: manager?.id } });

  function people(items: ChartNodeJson[]): ReactNode {
    if (items.length === 0) return <Empty title={t.empty} />;
    // One person at the top is no chart yet, so their reports are shown too.
    if (!manager && items.length === 1) return <Branch line={items} />;
    return (
      <ul className={classes.people} aria-label={manager ? t.teamOf(manager.name) : t.top}>
        {items.map((person) => (
          <li key={person.id}>
            <PersonCard person={person} />
          </li>
        ))}
      </ul>
    );
  }

  return (
    <>
      <Loaded query={level}>{({ items }) => people(items)}</Loaded>
      <ShowMore list={level} />
    </>
  );
}
