import { Button, Group, Select, Text, TextInput } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { IconCalendarShare, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { CalendarJson } from '#api/leave';
import { Empty, Facts, Loaded, Page, Panel, useApi, useFormat } from '#ui';
import { MonthPicker } from '../month-picker.js';
import { useAddress } from '../use-address.js';
import { FeedDialog } from './feed-dialog.js';
import { useMessages } from './messages.js';
import { MonthGrid } from './month-grid.js';

function Holidays({ people }: Pick<CalendarJson, 'people'>): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const items = [...new Map(people.map(({ office, days }) => [office, days]))].flatMap(([office, days]) => {
    const lines = days.flatMap(({ date, holiday }) => {
      const part = holiday && holiday.part !== 'full' ? ` (${t[holiday.part]})` : '';
      const day = format.date(date, { day: 'numeric', month: 'short' });
      return holiday ? [<div key={date}>{`${day}: ${holiday.name}${part}`}</div>] : [];
    });
    return lines.length > 0 ? [{ label: office, value: lines }] : [];
  });
  return (
    items.length > 0 && (
      <Panel title={t.holidays}>
        <Facts items={items} />
      </Panel>
    )
  );
}

export default function CalendarPage(): ReactNode {
  const t = useMessages();
  const { parameters, month, change } = useAddress();
  const [office, department] = [parameters.get('office'), parameters.get('department')];
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(search, 250);
  const [subscribing, feed] = useDisclosure();
  const calendar = useApi<CalendarJson>('api/leave/calendar', {
    query: { month, office, department, q },
    keepPrevious: true,
  });
  const { offices = [], departments = [] } = calendar.data ?? {};

  function show(choice: string | null): void {
    const [, kind = '', value = null] = /^(\w+):(.*)$/s.exec(choice ?? '') ?? [];
    change({ office: null, department: null, [kind]: value });
  }

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <Button variant="default" leftSection={<IconCalendarShare size={16} />} onClick={feed.open}>
          {t.subscribe}
        </Button>
      }
    >
      <Group justify="space-between" gap="xs">
        <MonthPicker month={month} onChange={(chosen) => change({ month: chosen })} />
        <Group gap="xs" wrap="nowrap">
          <Select
            aria-label={t.show}
            allowDeselect={false}
            value={office ? `office:${office}` : department ? `department:${department}` : 'team'}
            onChange={show}
            data={[
              { value: 'team', label: t.myTeam },
              { group: t.offices, items: offices.map(({ id, label }) => ({ value: `office:${id}`, label })) },
              {
                group: t.departments,
                items: departments.map((label) => ({ value: `department:${label}`, label })),
              },
            ]}
          />
          <TextInput
            type="search"
            aria-label={t.findPerson}
            placeholder={t.findPerson}
            leftSection={<IconSearch size={16} />}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </Group>
      </Group>
      <Loaded query={calendar}>
        {(data) => (
          <>
            <Panel flush>
              {data.people.length > 0 ? <MonthGrid calendar={data} /> : <Empty title={t.nobody} />}
            </Panel>
            {data.total > data.people.length && (
              <Text size="sm">{t.firstOf(data.people.length, data.total)}</Text>
            )}
            <Holidays people={data.people} />
          </>
        )}
      </Loaded>
      <FeedDialog opened={subscribing} onClose={feed.close} />
    </Page>
  );
}
