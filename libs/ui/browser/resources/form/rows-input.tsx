import { ActionIcon, Button, Input } from '@mantine/core';
import { IconArrowUp, IconPlus, IconTrash } from '@tabler/icons-react';
import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';
import type { FieldMeta, MoneyJson, RecordJson } from '#api/core';
import { FieldInput, FieldValue, type InputProps } from '#ui';
import { useMessages } from '../../fields/messages.js';
import { asOwnField, newRow, type Row, rowsOf } from '../../fields/rows/row-cell.js';
import { MaskedInput } from './masked-input.js';
import classes from './rows-input.module.css';

interface RowsInputProps extends InputProps {
  record?: RecordJson;
  /** The error of one input. */
  errors: (row: Row, field: string) => string | undefined;
}

const WIDTHS: Partial<Record<FieldMeta['kind'], string>> = {
  integer: 'minmax(80px, 1fr)',
  number: 'minmax(80px, 1fr)',
  boolean: 'minmax(60px, 0.5fr)',
  money: 'minmax(170px, 1.5fr)',
  date: 'minmax(140px, 1.2fr)',
};

/** Child rows as a table of inputs. Where there is no room for one, each row is a card. */
export function RowsInput({
  resource,
  record,
  field: list,
  value,
  onChange,
  error,
  errors,
}: RowsInputProps): ReactNode {
  const t = useMessages();
  const rows = rowsOf(value);
  const fields = (list.fields ?? []).filter(({ readOnly }) => !readOnly);
  const element = useRef<HTMLDivElement>(null);
  const focusNext = useRef<string>(undefined);

  useEffect(() => {
    if (focusNext.current) element.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = undefined;
  });

  function change(next: Row[], focus: string): void {
    focusNext.current = focus;
    onChange(next);
  }

  function input(row: Row, field: FieldMeta): ReactNode {
    const stored = rowsOf(record?.[list.name]).find(({ id }) => id === row.id);
    // A further amount is most likely in the currency of the first.
    const currency = (rows[0]?.[field.name] as Partial<MoneyJson> | null)?.currency ?? field.currency;
    const shared = {
      resource,
      field: { ...field, name: `${list.name}.${field.name}`, hint: undefined, currency },
      value: row[field.name],
      error: errors(row, field.name),
      onChange: (typed: unknown) =>
        onChange(rows.map((each) => (each === row ? { ...row, [field.name]: typed } : each))),
    };
    const own = record && stored && asOwnField(record, list, stored, field);
    if (own && field.immutable) return <FieldValue resource={resource} {...own} />;
    if (!own || !field.masked) return <FieldInput {...shared} />;
    return (
      <MaskedInput
        {...shared}
        {...own}
        changed={row[field.name] !== stored[field.name]}
        onReveal={() => undefined}
      />
    );
  }

  const columns = fields.map(({ kind }) => WIDTHS[kind] ?? 'minmax(140px, 3fr)').join(' ');
  return (
    <Input.Wrapper
      ref={element}
      labelElement="div"
      label={list.label}
      description={list.hint}
      error={error}
      className={classes.list}
    >
      <div
        className={classes.table}
        data-crowded={fields.length > 4 || undefined}
        style={{ '--columns': columns } as CSSProperties}
      >
        {rows.map((row, index) => (
          <div
            key={String(row.id)}
            role="group"
            aria-label={t.row(list.label, index + 1)}
            className={classes.row}
          >
            {fields.map((field) => (
              <div key={field.name}>{input(row, field)}</div>
            ))}
            <div className={classes.buttons}>
              <ActionIcon
                variant="subtle"
                color="gray"
                size="lg"
                aria-label={t.moveUp(index + 1)}
                disabled={index === 0}
                onClick={() =>
                  change(
                    rows.toSpliced(index - 1, 2, row, rows[index - 1]!),
                    `[role=group]:nth-child(${index}) input`,
                  )
                }
              >
                <IconArrowUp size={16} />
              </ActionIcon>
              <ActionIcon
                variant="subtle"
                color="red"
                size="lg"
                aria-label={t.removeRow(index + 1)}
                onClick={() => change(rows.toSpliced(index, 1), '[data-add]')}
              >
                <IconTrash size={16} />
              </ActionIcon>
            </div>
          </div>
        ))}
      </div>
      <Button
        data-add
        variant="default"
        size="xs"
        my={6}
        leftSection={<IconPlus size={14} />}
        onClick={() => change([...rows, newRow(list)], '[role=group]:last-child :is(input, textarea)')}
      >
        {t.addRow}
      </Button>
    </Input.Wrapper>
  );
}
