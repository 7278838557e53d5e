import type { Call, FieldKind } from 'keelson/core';
import type { DateOrder, DecimalMark, ImportOptions } from '../api.js';
import { inBatches } from '../batches.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import {
  type Conventions,
  type Evidence,
  localDateOrder,
  localDecimalMark,
  settle,
} from '../values/convention.js';
import { dateOrderShown, hasShortYear } from '../values/read-date.js';
import { splitMoney } from '../values/read-money.js';
import { decimalMarkShown } from '../values/read-number.js';
import { filledCells } from './source-cells.js';

/** Contracts and leave reach a few years ahead; birthdays reach far back. */
const YEARS_AHEAD = 10;

export const isDateKind = (kind: FieldKind): boolean => kind === 'date' || kind === 'instant';
export const isNumberKind = (kind: FieldKind): boolean =>
  kind === 'integer' || kind === 'number' || kind === 'money';

/** Looks at every typed date and number before any is read, so that one choice holds for the whole file. */
export async function settleConventions(
  rows: readonly TableRow[],
  sources: readonly Source[],
  options: ImportOptions,
  { locale, timeZone, year }: Pick<Call, 'locale' | 'timeZone'> & { year: number },
): Promise<Conventions & { shortYears: boolean }> {
  const orders = new Set<Evidence<DateOrder>>();
  const marks = new Set<Evidence<DecimalMark>>();
  let shortYears = false;
  for await (const batch of inBatches(rows)) {
    for (const source of sources) {
      const { kind } = source.field;
      if (!isDateKind(kind) && !isNumberKind(kind)) continue;
      for (const cell of filledCells(batch, source)) {
        if (typeof cell !== 'string') continue;
        if (isNumberKind(kind))
          marks.add(decimalMarkShown(kind === 'money' ? splitMoney(cell).amount : cell));
        else {
          orders.add(dateOrderShown(cell));
          shortYears ||= hasShortYear(cell);
        }
      }
    }
  }
  return {
    dateOrder: settle(orders, options.dateOrder, localDateOrder(locale)),
    decimalMark: settle(marks, options.decimalMark, localDecimalMark(locale)),
    lastYear: year + YEARS_AHEAD,
    timeZone,
    shortYears,
  };
}
