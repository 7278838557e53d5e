import { Anchor } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { FieldMeta, RecordJson, ResourceMeta } from '#api/core';
import { type Column, DataTable, FieldValue, resourceRoute, useFieldText, useIsPhone } from '#ui';
import { isEmpty } from '../fields/field-text.js';
import classes from './resources.module.css';

type TableProps = ComponentProps<typeof DataTable<RecordJson>>;

interface RecordTableProps extends Pick<TableProps, 'lead' | 'headingBefore'> {
  resource: ResourceMeta;
  fields: FieldMeta[];
  records: RecordJson[];
  sorting?: (field: FieldMeta) => Pick<Column<RecordJson>, 'sorted' | 'onSort'>;
}

const NUMERIC = ['integer', 'number', 'money'];

/** Up to this length a value, such as a name or a date, reads better on one line. */
const SHORT = 22;

const fitting = (text: string): string | undefined => (text.length <= SHORT ? classes.short : classes.long);

/** Records with the given fields as columns. One column links to each record: its label's, if that is shown. */
export function RecordTable({ resource, fields, records, sorting, ...table }: RecordTableProps): ReactNode {
  const navigate = useNavigate();
  const text = useFieldText();
  const isPhone = useIsPhone();
  const plain = fields.filter((field) => !field.masked && field.name !== resource.stateField);
  const linked =
    plain.find(({ name }) => records.every((record) => record[name] === record._label)) ?? plain[0];

  const link = (record: RecordJson, label = record._label): ReactNode => (
    <Anchor
      component={Link}
      to={resourceRoute(resource.name, record.id)}
      inherit
      fw={550}
      className={fitting(label)}
    >
      {label}
    </Anchor>
  );

  function cell(field: FieldMeta, record: RecordJson): ReactNode {
    if (field === linked) return link(record, text(field, record[field.name]) || undefined);
    if (isPhone && isEmpty(record[field.name])) return null;
    if (!plain.includes(field) || isEmpty(record[field.name]))
      return <FieldValue {...{ resource, record, field }} />;
    const value = text(field, record[field.name]);
    return <span className={fitting(value)}>{value}</span>;
  }

  const ordered = isPhone && linked ? [linked, ...fields.filter((field) => field !== linked)] : fields;
  const columns = ordered.map((field): Column<RecordJson> => ({
    header: field.label,
    align: NUMERIC.includes(field.kind) ? 'right' : undefined,
    cell: (record) => cell(field, record),
    ...sorting?.(field),
  }));
  if (!linked) columns.unshift({ header: resource.singular, cell: (record) => link(record) });

  return (
    <DataTable
      {...table}
      label={resource.label}
      columns={columns}
      rows={records}
      rowKey={(record) => record.id}
      onRowClick={(record) => navigate(resourceRoute(resource.name, record.id))}
    />
  );
}
