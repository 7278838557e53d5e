import type { FieldMeta, FileJson, MoneyJson, RelationJson } from '#api/core';
import { useCommonMessages } from '../language/common-messages.js';
import { useFormat } from '../language/format.js';
import { type Row, rowsOf } from './rows/row-cell.js';

export function isEmpty(value: unknown): boolean {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** Gives the function that writes a field's plain value in the user's language. */
export function useFieldText(): (field: FieldMeta, value: unknown) => string {
  const format = useFormat();
  const common = useCommonMessages();

  return function text(field: FieldMeta, value: unknown): string {
    if (isEmpty(value)) return '';
    if (field.choices) {
      const labels = [value]
        .flat()
        .map((code) => field.choices?.find((choice) => choice.value === String(code))?.label ?? code);
      return labels.join(', ');
    }
    switch (field.kind) {
      case 'boolean':
        return value ? common.yes : common.no;
      case 'integer':
        // Four digits may be a year, which takes no separator.
        return Math.abs(Number(value)) < 10_000 ? String(value) : format.number(value as number);
      case 'number':
        return format.number(value as number);
      case 'money':
        return format.money(value as MoneyJson);
      case 'date':
        return format.date(value as string);
      case 'instant':
        return format.instant(value as string);
      case 'relation':
        return (value as RelationJson).label;
      case 'files':
        return (value as FileJson[]).map(({ name }) => name).join(', ');
      case 'links':
        return (value as RelationJson[]).map(({ label }) => label).join(', ');
      case 'rows': {
        const part = (inner: FieldMeta, given: unknown): string =>
          inner.masked && typeof given === 'string' ? given : text(inner, given);
        const parts = (row: Row): string[] =>
          (field.fields ?? []).map((inner) => part(inner, row[inner.name]));
        return rowsOf(value)
          .map((row) => parts(row).filter(Boolean).join(' · '))
          .join('; ');
      }
      case 'json':
        return JSON.stringify(value);
      default:
        return [value].flat().join(', ');
    }
  };
}
