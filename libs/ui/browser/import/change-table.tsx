import { Button, Chip, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ResourceMeta } from '#api/core';
import type { ImportResult, RowChangeJson } from '#api/import';
import { DataTable, Panel, StatusBadge, useFormat } from '#ui';
import { FieldLines, ValueChange } from '../parts/changes.js';
import { useReviewMessages } from './review-messages.js';
import { RunStatus } from './run-status.js';
import type { Upload } from './upload.js';
import { useRun } from './use-run.js';
import { useShownText } from './use-shown-text.js';

const PAGE = 20;
/** Borrows the colours that these states have on other screens. */
const STATUS = { created: 'ok', updated: 'updated', unchanged: 'skipped', failed: 'failed' };
const FILTERS = ['created', 'updated', 'unchanged'] as const;

interface View {
  outcome?: (typeof FILTERS)[number];
  /** The position of the first row that is shown. */
  start: number;
}

/** The server runs the whole file for each answer, so one answer serves several pages. */
type Loaded = Pick<ImportResult, 'changes' | 'changesTotal'> & { offset: number };

/** The rows that the import changes, with their old and new values. */
export function ChangeTable({ upload, preview }: { upload: Upload; preview: ImportResult }): ReactNode {
  const t = useReviewMessages();
  const format = useFormat();
  const [{ outcome, start }, setView] = useState<View>({ start: 0 });
  const [{ changes, changesTotal, offset }, setLoaded] = useState<Loaded>({ ...preview, offset: 0 });
  const load = useRun(({ options }, result) => {
    const page = options.changes as { outcome: View['outcome']; offset: number };
    setLoaded({ ...result, offset: page.offset });
    setView({ outcome: page.outcome, start: page.offset });
  });
  const filters = FILTERS.filter((each) => preview[each] > 0);
  if (filters.length === 0 && preview.changesTotal === 0) return null;

  function show(next: View): void {
    const isLoaded = next.start >= offset && next.start < offset + changes.length;
    if (next.outcome === outcome && isLoaded) return setView(next);
    const page = { outcome: next.outcome, offset: next.start };
    load.mutate({ ...upload, options: { ...upload.options, changes: page } });
  }

  const rows = changes.slice(start - offset, start - offset + PAGE);
  const end = start + rows.length;
  return (
    <Panel
      flush
      title={t.changesTitle}
      description={changesTotal > 0 ? t.changesHint : t.noChanges}
      actions={
        <Group gap={6} role="radiogroup" aria-label={t.outcome}>
          {[undefined, ...filters].map((each) => (
            <Chip
              key={each ?? 'all'}
              type="radio"
              size="xs"
              checked={each === outcome}
              disabled={load.isPending}
              onChange={() => show({ outcome: each, start: 0 })}
            >
              {each ? `${t.outcomes[each]} (${format.number(preview[each])})` : t.allChanges}
            </Chip>
          ))}
        </Group>
      }
    >
      {rows.length > 0 && (
        <DataTable
          label={t.changesTitle}
          rows={rows}
          rowKey={({ row }) => row}
          columns={[
            { header: t.row, nowrap: true, cell: ({ row }) => t.rowNumber(row) },
            {
              header: t.outcome,
              nowrap: true,
              cell: (row) => (
                <StatusBadge status={STATUS[row.outcome]}>{t.outcomes[row.outcome]}</StatusBadge>
              ),
            },
            { header: t.record, nowrap: true, cell: ({ record }) => record?.label ?? '—' },
            {
              header: t.values,
              cell: (row) => (row.fields.length > 0 ? <Values resource={upload.resource} of={row} /> : '—'),
            },
          ]}
        />
      )}
      {(load.isPending || load.error) && (
        <Group p="sm" grow>
          <RunStatus run={load} />
        </Group>
      )}
      {changesTotal > PAGE && (
        <Group justify="space-between" p="xs">
          <Button
            variant="subtle"
            disabled={start === 0 || load.isPending}
            onClick={() => show({ outcome, start: start - PAGE })}
          >
            {t.previous}
          </Button>
          <Text size="sm" c="dimmed" role="status">
            {t.range(format.number(start + 1), format.number(end), format.number(changesTotal))}
          </Text>
          <Button
            variant="subtle"
            disabled={end >= changesTotal || load.isPending}
            onClick={() => show({ outcome, start: end })}
          >
            {t.next}
          </Button>
        </Group>
      )}
    </Panel>
  );
}

function Values({
  resource,
  of: { outcome, fields },
}: {
  resource: ResourceMeta;
  of: RowChangeJson;
}): ReactNode {
  const t = useReviewMessages();
  const text = useShownText();
  const lines = fields.map((change) => {
    const field = resource.fields.find(({ name }) => name === change.field)!;
    const after = text(field, change.new);
    const hasOld = outcome !== 'created' && change.old !== undefined;
    const value = (
      <>
        {hasOld ? <ValueChange before={text(field, change.old)} after={after} /> : (after ?? '—')}
        {change.held && <i> {t.waits}</i>}
      </>
    );
    return { label: field.label, value };
  });
  if (outcome !== 'created') return <FieldLines lines={lines} />;
  // A new record has every field, which one to a line would fill the screen.
  return (
    <Group gap="0 16px">
      {lines.map(({ label, value }) => (
        <Text key={label} size="sm" style={{ overflowWrap: 'anywhere' }}>
          <Text span inherit c="dimmed">
            {label}
          </Text>{' '}
          {value}
        </Text>
      ))}
    </Group>
  );
}
