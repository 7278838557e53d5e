import { Anchor, Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HandoverLine } from '#api/payroll';
import { type Column, DataTable, Panel, resourceRoute, useFieldText, useFormat, useResource } from '#ui';
import { usePeriodText } from '../leave/dates.js';
import { useMessages } from './messages.js';

const FIELDS = ['jobTitle', 'department', 'workWeek', 'salary', 'iban'] as const;

function Person({ employee, staffNumber, kind }: HandoverLine): ReactNode {
  const tab = kind === 'terms' ? '?tab=terms' : kind === 'payout' ? '?tab=leave' : '';
  return (
    <>
      <Anchor component={Link} inherit to={resourceRoute('employees', employee.id) + tab}>
        {employee.label}
      </Anchor>
      <Text size="xs" c="dimmed" fw={400}>
        {staffNumber}
      </Text>
    </>
  );
}

function Details(line: HandoverLine): ReactNode {
  const t = useMessages();
  const text = useFieldText();
  const fields = useResource('employees')?.fields ?? [];
  const values = FIELDS.flatMap((name) => {
    const [field, value] = [fields.find((each) => each.name === name), line[name]];
    if (!field || value === undefined) return [];
    return `${field.label}: ${value === null ? '—' : field.masked ? String(value) : text(field, value)}`;
  });
  const parts = [
    ...values,
    line.typeLabel,
    line.paid === false && t.unpaid,
    line.transfer && (line.kind === 'starter' ? t.movesIn : t.movesOut),
    line.formerly && t.formerly(line.formerly),
  ].filter(Boolean);
  return (
    <Group gap="xs">
      {parts.join(' · ') || t.kinds[line.kind]}
      {line.withdrawn && (
        <Badge color="red" miw="max-content">
          {t.withdrawn}
        </Badge>
      )}
    </Group>
  );
}

interface LinesPanelProps {
  section: HandoverLine['kind'] | 'correction';
  lines: HandoverLine[];
}

export function LinesPanel({ section, lines }: LinesPanelProps): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const periodText = usePeriodText();
  if (lines.length === 0) return null;

  const dates = ({ startDate, endDate, startsAtNoon = false, endsAtNoon = false }: HandoverLine): string => {
    if (!startDate) return '—';
    return endDate ? periodText({ startDate, endDate, startsAtNoon, endsAtNoon }) : format.date(startDate);
  };
  const columns: (Column<HandoverLine> | false)[] = [
    { header: t.employee, cell: (line) => <Person {...line} /> },
    { header: t.details, cell: (line) => <Details {...line} /> },
    lines.some(({ startDate }) => startDate) && { header: t.dates, nowrap: true, cell: dates },
    lines.some(({ days }) => days !== undefined) && {
      header: t.days,
      align: 'right',
      cell: ({ days }) => (days === undefined ? '—' : format.number(days)),
    },
  ];
  const title = t.sections[section];
  return (
    <Panel
      flush
      title={`${title} (${lines.length})`}
      description={section === 'correction' && t.correctionsHint}
    >
      <DataTable
        label={title}
        columns={columns.filter((column) => column !== false)}
        rows={lines}
        rowKey={(line) => lines.indexOf(line)}
      />
    </Panel>
  );
}
