import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { ColleagueJson } from '#api/directory';
import { Empty, Loaded, SearchBox, ShowMore, useList } from '#ui';
import classes from './directory.module.css';
import { useMessages } from './messages.js';
import { PersonCard } from './person-card.js';

export function PeopleList(): ReactNode {
  const t = useMessages();
  const [address, setAddress] = useSearchParams();
  const q = address.get('q') ?? '';
  const list = useList<ColleagueJson>('api/directory', { query: { q, total: 'true' }, keepPrevious: true });

  return (
    <>
      <Group gap="xs">
        <SearchBox
          className={classes.search}
          value={q}
          placeholder={t.search}
          onSearch={(words) => setAddress(words ? { q: words } : {}, { replace: true })}
        />
        <Text size="sm" c="dimmed" role="status">
          {list.data && t.count(list.data.total ?? 0)}
        </Text>
      </Group>
      <Loaded query={list}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={q ? t.nobody : t.empty} />
          ) : (
            <ul className={classes.people} aria-label={t.people}>
              {items.map((person) => (
                <li key={person.id}>
                  <PersonCard person={person} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </>
  );
}
