import type { ReactNode } from 'react';
import { DataTable } from '../../parts/data-table.js';
import { FieldValue } from '../field-value.js';
import type { FieldProps } from '../masked-value.js';
import { asOwnField, type Row, rowsOf } from './row-cell.js';

/** A record's child rows, to read. It belongs in a `Panel` that is `flush`. */
export function RowsTable({ resource, record, field: rows }: FieldProps): ReactNode {
  return (
    <DataTable<Row>
      label={rows.label}
      rows={rowsOf(record[rows.name])}
      rowKey={({ id }) => String(id)}
      columns={(rows.fields ?? []).map((field) => ({
        header: field.label,
        align: ['integer', 'number', 'money'].includes(field.kind) ? 'right' : undefined,
        cell: (row) => <FieldValue resource={resource} {...asOwnField(record, rows, row, field)} />,
      }))}
    />
  );
}
