import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RecordJson } from '#api/core';
import type { TermJson, TermsJson } from '#api/people';
import {
  type Column,
  DataTable,
  FieldValue,
  Loaded,
  Panel,
  recordPath,
  type RecordProps,
  useApi,
  useFormat,
  useMeta,
  useResource,
} from '#ui';
import { isHrFor } from '../leave/rights.js';
import { DeleteAction } from './delete-action.js';
import { useMessages } from './messages.js';

/** The fields that a term sets. Terms that never changed are the employee's own, and are revealed through them. */
function Changes({ term, ...employee }: RecordProps & { term: TermJson }): ReactNode {
  const stored = useResource('employment-terms');
  const source = term.id && stored ? { resource: stored, record: term as unknown as RecordJson } : employee;
  return (
    <Stack gap={2}>
      {source.resource.fields
        .filter(({ name }) => term.changed.includes(name))
        .map((field) => (
          <div key={field.name}>
            <Text span inherit c="dimmed">
              {field.label}:
            </Text>{' '}
            <FieldValue {...source} field={field} />
          </div>
        ))}
    </Stack>
  );
}

function Terms({ terms, ...props }: RecordProps & { terms: TermJson[] }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const columns: Column<TermJson>[] = [
    {
      header: t.from,
      cell: ({ effectiveOn, planned }) => (
        <Group gap="xs">
          {format.date(effectiveOn)} {planned && <Badge variant="light">{t.planned}</Badge>}
        </Group>
      ),
    },
    {
      header: t.changes,
      cell: (term) => (
        <Group justify="space-between" align="start">
          <Changes {...props} term={term} />
          {term.id && (term as unknown as RecordJson)._can.delete && (
            <DeleteAction
              path={`api/employment-terms/${term.id}`}
              label={t.cancel}
              title={t.cancelTitle(format.date(term.effectiveOn))}
              hint={t.cancelHint}
              success={t.cancelled}
            />
          )}
        </Group>
      ),
    },
  ];
  return (
    <Panel
      flush
      title={t.terms}
      description={props.resource.can.update && props.record._can.update && t.termsHint}
    >
      <DataTable label={t.terms} columns={columns} rows={terms.toReversed()} rowKey={({ id }) => id ?? ''} />
    </Panel>
  );
}

function Periods({ periods, resource, record }: RecordProps & Pick<TermsJson, 'periods'>): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const meta = useMeta();
  const undo = periods.length > 1 && isHrFor(record, meta) && (
    <DeleteAction
      path={`${recordPath(resource, record.id)}/rehire`}
      label={t.undoRehire}
      hint={t.undoRehireHint}
    />
  );
  return (
    <Panel title={t.periods} actions={undo}>
      {periods.toReversed().map(({ hireDate, endDate }) => (
        <Text key={hireDate}>
          {endDate ? format.dateRange(hireDate, endDate) : t.since(format.date(hireDate))}
        </Text>
      ))}
    </Panel>
  );
}

export default function TermsTab(props: RecordProps): ReactNode {
  const history = useApi<TermsJson>(`${recordPath(props.resource, props.record.id)}/terms`);
  return (
    <Loaded query={history}>
      {({ items, periods }) => (
        <>
          <Terms {...props} terms={items} />
          <Periods {...props} periods={periods} />
        </>
      )}
    </Loaded>
  );
}
