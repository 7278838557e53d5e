import { Alert, Button, Center, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { BookingsJson } from '#api/leave';
import { type Column, DataTable, Facts, Panel, useCommonMessages, useFormat } from '#ui';
import { usePeriodText } from '../leave/dates.js';
import { useMessages } from './messages.js';

const PAGE = 50;

interface PeopleProps<Row> {
  title: string;
  hint?: string;
  rows: Row[];
  columns: Column<Row>[];
}

function People<Row>({ title, hint, rows, columns }: PeopleProps<Row>): ReactNode {
  const common = useCommonMessages();
  const [shown, setShown] = useState(PAGE);
  if (rows.length === 0) return null;
  return (
    <Panel flush title={`${title} (${rows.length})`} description={hint}>
      <DataTable
        label={title}
        columns={columns}
        rows={rows.slice(0, shown)}
        rowKey={(row) => rows.indexOf(row)}
      />
      {shown < rows.length && (
        <Center p="xs">
          <Button variant="subtle" onClick={() => setShown(shown + PAGE)}>
            {common.showMore}
          </Button>
        </Center>
      )}
    </Panel>
  );
}

export function Bookings({ people, days, belowZero, waiting, leavesOutCaller }: BookingsJson): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const periodText = usePeriodText();
  return (
    <Stack>
      <Facts
        items={[
          { label: t.people, value: format.number(people) },
          { label: t.days, value: format.number(days) },
        ]}
      />
      {leavesOutCaller && <Alert color="yellow">{t.leftOut}</Alert>}
      {belowZero.length === 0 && <Text size="sm">{people === 0 ? t.nothing : t.covered}</Text>}
      <People
        title={t.belowZero}
        rows={belowZero}
        columns={[
          { header: t.employee, cell: (row) => row.employee.label },
          { header: t.days, align: 'right', cell: (row) => format.number(row.days) },
          { header: t.left, align: 'right', cell: (row) => format.number(row.left) },
        ]}
      />
      <People
        title={t.waiting}
        hint={t.waitingHint}
        rows={waiting}
        columns={[
          { header: t.employee, cell: (row) => row.employee.label },
          { header: t.dates, cell: periodText },
        ]}
      />
    </Stack>
  );
}
