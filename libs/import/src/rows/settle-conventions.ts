import type { Call, FieldKind } from 'keelson/core';
import { inBatches } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import { partsOf } from '../lists/list-cells.js';
import type { ColumnMap } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import { type Conventions, localDateOrder, localDecimalMark } from '../values/convention.js';
import { DateSurvey, NumberSurvey } from '../values/surveys.js';
import { filledCells } from './source-cells.js';

/** Contracts and leave reach a few years ahead; birthdays reach far back. */
const YEARS_AHEAD = 10;

export type Settled = Conventions & Pick<DateSurvey, 'shortYears' | 'halfConverted'>;

export const isDateKind = (kind: FieldKind): boolean => kind === 'date' || kind === 'instant';
export const isNumberKind = (kind: FieldKind): boolean =>
  kind === 'integer' || kind === 'number' || kind === 'money';

/** Looks at every typed date and number before any is read, so that one choice holds for the whole file. */
export async function settleConventions(
  rows: readonly TableRow[],
  { sources, lists }: ColumnMap,
  options: ImportOptions,
  { locale, timeZone, year }: Pick<Call, 'locale' | 'timeZone'> & { year: number },
): Promise<Settled> {
  const dates = new DateSurvey(localDateOrder(locale));
  const numbers = new NumberSurvey(localDecimalMark(locale));
  for (const { dateOrder, decimalMark } of sources.flatMap(({ columns }) => columns)) {
    dates.seeHeading(dateOrder);
    numbers.seeHeading(decimalMark);
  }
  const surveyOf = (kind: FieldKind): DateSurvey | NumberSurvey | undefined =>
    isDateKind(kind) ? dates : isNumberKind(kind) ? numbers : undefined;
  for await (const batch of inBatches(rows)) {
    for (const source of sources) {
      const { field } = source;
      const survey = surveyOf(field.kind);
      if (!survey) continue;
      for (const cell of filledCells(batch, source)) survey.see(cell, field);
    }
    for (const list of lists)
      for (const [field, part] of partsOf(batch, list)) surveyOf(field.kind)?.see(part, field);
  }
  return {
    dateOrder: dates.settle(options.dateOrder),
    decimalMark: numbers.settle(options.decimalMark),
    lastYear: year + YEARS_AHEAD,
    timeZone,
    shortYears: dates.shortYears,
    halfConverted: dates.halfConverted,
  };
}
