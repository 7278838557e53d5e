import { Anchor, Box } from '@mantine/core';
import { IconUserSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { HoldJson, PersonJson } from '#api/privacy';
import { type Column, DataTable, Empty, ErrorAlert, Loaded, Panel, SearchBox, useApi, useFormat } from '#ui';
import { useMessages } from './messages.js';
import { personRoute } from './routes.js';

interface PeopleProps<Person> {
  label: string;
  people: Person[];
  columns: Column<Person>[];
}

function People<Person extends PersonJson>({ label, people, columns }: PeopleProps<Person>): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const name = (person: Person): ReactNode => (
    <Anchor component={Link} to={personRoute(person)} inherit>
      {person.label}
    </Anchor>
  );
  return (
    <DataTable
      label={label}
      rows={people}
      rowKey={personRoute}
      onRowClick={(person) => void navigate(personRoute(person))}
      columns={[{ header: t.name, cell: name }, { header: t.type, cell: ({ type }) => type }, ...columns]}
    />
  );
}

function Holds(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const { data, error } = useApi<{ items: (PersonJson & { hold: HoldJson })[] }>('_keelson/privacy/holds');
  if (!data?.items.length) return <ErrorAlert error={error} />;
  return (
    <Panel title={t.holds} flush>
      <People
        label={t.holds}
        people={data.items}
        columns={[
          { header: t.reason, cell: ({ hold }) => hold.reason },
          { header: t.since, cell: ({ hold }) => format.instant(hold.placedAt) },
        ]}
      />
    </Panel>
  );
}

export function FindPerson(): ReactNode {
  const t = useMessages();
  // Not kept in the address: a name there would outlive its erasure in the browser's history.
  const [q, setQ] = useState('');
  const enabled = q.length >= 2;
  const found = useApi<{ items: PersonJson[] }>('_keelson/privacy/people', {
    query: { q },
    enabled,
    keepPrevious: true,
  });
  const details: Column<PersonJson> = {
    header: t.details,
    cell: (person) => (person.deleted ? t.deleted : person.details.join(' · ') || '—'),
  };
  return (
    <>
      <Box maw={420}>
        <SearchBox value={q} onSearch={setQ} placeholder={t.findHint} />
      </Box>
      <Panel flush>
        {enabled ? (
          <Loaded query={found}>
            {({ items }) =>
              items.length > 0 ? (
                <People label={t.people} people={items} columns={[details]} />
              ) : (
                <Empty icon={IconUserSearch} title={t.nobodyFound} description={t.findText} />
              )
            }
          </Loaded>
        ) : (
          <Empty icon={IconUserSearch} title={t.findTitle} description={t.findText} />
        )}
      </Panel>
      <Holds />
    </>
  );
}
