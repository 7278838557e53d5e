import { Anchor, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { UserActivityJson } from '#api/audit';
import type { OverviewJson } from '#api/privacy';
import { type Column, DataTable, Empty, Loaded, Panel, useApi, useFormat, usePermission } from '#ui';
import { useMessages } from './messages.js';

const PERIODS = [7, 30, 90, 365];

type Count = Exclude<keyof UserActivityJson, 'user' | 'displayName'>;

function Activity({ overview }: { overview: OverviewJson }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const readsTrail = usePermission('audit.read');
  const count = (header: string, name: Count): Column<UserActivityJson> => ({
    header,
    align: 'right',
    cell: (row) => format.number(row[name]),
  });
  const user = ({ user: name, displayName }: UserActivityJson): ReactNode =>
    readsTrail ? (
      <Anchor component={Link} to={`/audit?${new URLSearchParams({ user: name })}`} inherit>
        {displayName}
      </Anchor>
    ) : (
      displayName
    );

  if (overview.items.length === 0) return <Empty title={t.quiet} />;
  return (
    <DataTable
      label={t.overview}
      rows={overview.items}
      rowKey={(row) => row.user}
      columns={[
        { header: t.user, cell: user },
        count(t.reveals, 'reveals'),
        count(t.refusals, 'refusals'),
        count(t.exports, 'exports'),
        count(t.largeExports(overview.largeExportRows), 'largeExports'),
        count(t.exportedRows, 'exportedRows'),
      ]}
    />
  );
}

export function Overview(): ReactNode {
  const t = useMessages();
  const [days, setDays] = useState('30');
  const query = useApi<OverviewJson>('_keelson/privacy/overview', { query: { days }, keepPrevious: true });
  return (
    <>
      <NativeSelect
        w={200}
        aria-label={t.period}
        data={PERIODS.map((period) => ({ value: String(period), label: t.lastDays(period) }))}
        value={days}
        onChange={({ currentTarget }) => setDays(currentTarget.value)}
      />
      <Panel flush>
        <Loaded query={query}>{(overview) => <Activity overview={overview} />}</Loaded>
      </Panel>
    </>
  );
}
