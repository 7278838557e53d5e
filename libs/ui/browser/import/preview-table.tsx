import type { ReactNode } from 'react';
import type { ResourceMeta } from '#api/core';
import type { PreviewRowJson } from '#api/import';
import { type Column, DataTable, Panel, StatusBadge, useFieldText } from '#ui';
import { useMessages } from './messages.js';

/** Borrows the colours that these states have on other screens. */
const STATUS = { created: 'ok', updated: 'updated', unchanged: 'skipped', failed: 'failed' };

export function PreviewTable({
  resource,
  rows,
}: {
  resource: ResourceMeta;
  rows: PreviewRowJson[];
}): ReactNode {
  const t = useMessages();
  const text = useFieldText();
  if (rows.length === 0) return null;

  const values = resource.fields
    .filter(({ name }) => rows.some((row) => row[name] != null))
    .map((field): Column<PreviewRowJson> => ({
      header: field.label,
      cell: (row) =>
        (field.masked ? (row[field.name] as string | null) : text(field, row[field.name])) || '—',
    }));
  return (
    <Panel flush title={t.previewTitle} description={t.previewHint}>
      <DataTable
        label={t.previewTitle}
        rows={rows}
        rowKey={({ _row }) => _row}
        columns={[
          { header: t.row, cell: ({ _row }) => t.rowNumber(_row) },
          {
            header: t.outcome,
            cell: ({ _outcome }) => (
              <StatusBadge status={STATUS[_outcome]}>{t.outcomes[_outcome]}</StatusBadge>
            ),
          },
          ...values,
        ]}
      />
    </Panel>
  );
}
