import type { ReactNode } from 'react';
import type { Topic, WatchedJson } from '#api/home';
import { CardLines, HomeCard, Loaded, resourceRoute, ShowMore, useFormat, useList } from '#ui';
import { usePeriodText } from '../leave/dates.js';
import { useMessages } from './messages.js';

const TOPICS: Topic[] = ['starters', 'leavers', 'probation-ends', 'missing-certificates', 'expiring-days'];

function WatchCard({ topic }: { topic: Topic }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const periodText = usePeriodText();
  const list = useList<WatchedJson>(`api/home/${topic}`, { query: { limit: 5 } });
  const { title, hint, empty } = t.topics[topic];

  function lineOf({ id, label, office, date, endDate = null, uploaded, days = 0 }: WatchedJson) {
    const person = resourceRoute('employees', id);
    if (topic === 'missing-certificates') {
      const value = periodText({ startDate: date, endDate, startsAtNoon: false, endsAtNoon: false });
      return {
        label,
        to: resourceRoute('leave-requests', id),
        detail: uploaded ? t.uploaded : office,
        value,
      };
    }
    if (topic === 'expiring-days') {
      const detail = `${office} · ${t.by(format.date(date))}`;
      return { label, to: `${person}?tab=leave`, detail, value: t.days(format.number(days)) };
    }
    return { label, to: person, detail: office, value: format.date(date) };
  }

  return (
    <HomeCard title={title} description={hint}>
      <Loaded query={list}>{({ items }) => <CardLines empty={empty} lines={items.map(lineOf)} />}</Loaded>
      <ShowMore list={list} />
    </HomeCard>
  );
}

export default function WatchCards(): ReactNode {
  return TOPICS.map((topic) => <WatchCard key={topic} topic={topic} />);
}
