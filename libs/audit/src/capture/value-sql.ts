import type { MaskStyle } from '../../../core/src/api.js';
import { LAST4_MIN_LENGTH, MASK, maskInSql, quoteIdentifier } from '../../../core/src/internal.js';
import type { LoggedColumn } from './audited-table.js';

/** A column as a diff shows it. It is null only where the column is. */
export function shownSql(column: LoggedColumn, row: string): string {
  const value = `${row}.${quoteIdentifier(column.name)}`;
  if (column.mask && column.encrypted) return storedMaskSql(value, column.mask.style);
  if (column.mask) return maskSql(value, column.mask.style);
  if (column.kind === 'money')
    return `coalesce((${value} ->> 'amount') || ' ' || (${value} ->> 'currency'), ${value}::text)`;
  if (column.files)
    return `CASE WHEN ${value} IS NOT NULL THEN array_to_string(ARRAY(
      SELECT (file ->> 'name') || CASE WHEN file ->> 'shared' = 'true' THEN ' (shared)' ELSE '' END
      FROM jsonb_path_query(${value}, '$[*]') AS file), ', ') END`;
  if (column.metadata.isArray)
    return column.kind === 'choices' ? `array_to_string(${value}, ', ')` : `to_jsonb(${value})::text`;
  if (!column.sqlType.startsWith('timestamp')) return `${value}::text`;
  const [time, zone] = column.sqlType.includes('without')
    ? [value, '']
    : [`${value} AT TIME ZONE 'UTC'`, '"Z"'];
  return `coalesce(to_char(${time}, 'YYYY-MM-DD"T"HH24:MI:SS.MS${zone}'), ${value}::text)`;
}

/** Core's `maskOf`, in SQL. It uses no regular expression, which would double the cost of an import. */
export function maskSql(value: string, style: MaskStyle): string {
  const hidden = `WHEN ${value} IS NOT NULL THEN '${MASK}'`;
  const text = `${value}::text`;
  if (style === 'full') return `CASE ${hidden} END`;
  if (style === 'email') {
    const isAddress = `${text} LIKE '___%@_%' AND ${text} NOT LIKE '%@%@%'`;
    return `CASE WHEN ${isAddress} THEN left(${text}, 1) || '${MASK}@' || split_part(${text}, '@', 2) ${hidden} END`;
  }
  const packed = `replace(${text}, ' ', '')`;
  return `CASE WHEN length(${packed}) >= ${LAST4_MIN_LENGTH} THEN '${MASK} ' || right(${packed}, 4) ${hidden} END`;
}

function storedMaskSql(value: string, style: MaskStyle): string {
  const hidden = maskSql(value, 'full');
  return style === 'full' ? hidden : `coalesce(${maskInSql(value)}, ${hidden})`;
}

const comparable = /^(uuid|smallint|integer|bigint|numeric|boolean|date|jsonb|timestamp.*)$/;

/** Compares raw values, since two masks can look alike. As text where a type has no `=`, or one that ignores case. */
export function differsSql(column: LoggedColumn, before: string, after: string): string {
  const value = quoteIdentifier(column.name) + (comparable.test(column.sqlType) ? '' : '::text');
  const differs = `${before}.${value} IS DISTINCT FROM ${after}.${value}`;
  return column.encrypted ? `(${differs} AND NOT rotating)` : differs;
}
