import { Anchor, NativeSelect, SimpleGrid } from '@mantine/core';
import { IconCalendarEvent } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { RecordJson } from '#api/core';
import type { Named, ProposedHoliday } from '#api/leave';
import { Empty, ErrorAlert, Loaded, Page, Panel, resourceRoute, useApi } from '#ui';
import { today } from '../dates.js';
import { useMessages } from './messages.js';
import { Proposal } from './proposal.js';

const ROUTE = 'api/leave/public-holidays';

function optionsOf(none: string, items: Named[] = []): { value: string; label: string }[] {
  return [{ value: '', label: none }, ...items.map(({ id, label }) => ({ value: id, label }))];
}

export default function PublicHolidaysPage(): ReactNode {
  const t = useMessages();
  const [preset] = useSearchParams();
  const thisYear = Number(today().slice(0, 4));
  const [office, setOffice] = useState(preset.get('office') ?? '');
  const [query, setQuery] = useState({
    country: '',
    region: '',
    year: preset.get('year') ?? String(thisYear),
  });
  const { country, region, year } = query;
  const enabled = country !== '';
  const offices = useApi<{ items: RecordJson[] }>('api/offices', { query: { limit: 200 } });
  const countries = useApi<{ items: Named[] }>(`${ROUTE}/places`);
  const regions = useApi<{ items: Named[] }>(`${ROUTE}/places`, { query: { country }, enabled }).data?.items;
  const proposal = useApi<{ items: ProposedHoliday[] }>(ROUTE, { query, enabled });
  const years = new Set([...[-1, 0, 1, 2, 3].map((offset) => String(thisYear + offset)), year]);

  return (
    <Page
      narrow
      title={t.title}
      description={t.hint}
      back={{ to: resourceRoute('holidays'), label: t.holidays }}
    >
      <Panel>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <NativeSelect
            label={t.office}
            data={optionsOf(
              t.choose,
              offices.data?.items
                .filter(({ _can }) => _can.update)
                .map(({ id, _label }) => ({ id: String(id), label: _label })),
            )}
            value={office}
            onChange={({ target }) => setOffice(target.value)}
          />
          <NativeSelect
            label={t.year}
            data={[...years]}
            value={year}
            onChange={({ target }) => setQuery({ ...query, year: target.value })}
          />
          <NativeSelect
            label={t.country}
            data={optionsOf(t.choose, countries.data?.items)}
            value={country}
            onChange={({ target }) => setQuery({ year, country: target.value, region: '' })}
          />
          {enabled && regions && regions.length > 0 && (
            <NativeSelect
              label={t.region}
              data={optionsOf(t.wholeCountry, regions)}
              value={region}
              onChange={({ target }) => setQuery({ ...query, region: target.value })}
            />
          )}
        </SimpleGrid>
      </Panel>
      <ErrorAlert error={offices.error ?? countries.error} />
      {enabled ? (
        <Loaded query={proposal}>
          {({ items }) => <Proposal key={JSON.stringify(query)} office={office} proposed={items} />}
        </Loaded>
      ) : (
        <Empty icon={IconCalendarEvent} title={t.pickCountry} />
      )}
      <Anchor href="https://github.com/commenthol/date-holidays" target="_blank" rel="noreferrer" size="xs">
        {t.credit}
      </Anchor>
    </Page>
  );
}
