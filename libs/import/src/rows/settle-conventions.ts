import { type Call, type FieldKind, type ModelField, Money } from 'keelson/core';
import type { DateOrder, DecimalMark, ImportOptions } from '../api.js';
import { inBatches } from '../batches.js';
import type { Source } from '../table/map-columns.js';
import type { TableRow } from '../table/read-table.js';
import {
  type Convention,
  type Conventions,
  type Evidence,
  localDateOrder,
  localDecimalMark,
  settle,
} from '../values/convention.js';
import { dateOrderShown, hasShortYear } from '../values/read-date.js';
import { currencyCode, splitMoney } from '../values/read-money.js';
import { decimalMarkShown } from '../values/read-number.js';
import { filledCells } from './source-cells.js';

/** Contracts and leave reach a few years ahead; birthdays reach far back. */
const YEARS_AHEAD = 10;
const SEVERAL = 3;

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
  const dates = new DateSurvey(localDateOrder(locale));
  const numbers = new NumberSurvey(localDecimalMark(locale));
  for await (const batch of inBatches(rows)) {
    for (const source of sources) {
      const { field } = source;
      const survey = isDateKind(field.kind) ? dates : isNumberKind(field.kind) ? numbers : undefined;
      if (!survey) continue;
      for (const cell of filledCells(batch, source)) if (typeof cell === 'string') survey.see(cell, field);
    }
  }
  return {
    dateOrder: dates.settle(options.dateOrder),
    decimalMark: numbers.settle(options.decimalMark),
    lastYear: year + YEARS_AHEAD,
    timeZone,
    shortYears: dates.shortYears,
  };
}

class DateSurvey {
  shortYears = false;
  private readonly seen = new Set<Evidence<DateOrder>>();

  constructor(private readonly ofLocale: DateOrder) {}

  see(text: string): void {
    this.seen.add(dateOrderShown(text));
    this.shortYears ||= hasShortYear(text);
  }

  settle(option: DateOrder | undefined): Convention<DateOrder> {
    return settle(this.seen, option, this.ofLocale);
  }
}

class NumberSurvey {
  private readonly seen = new Set<Evidence<DecimalMark>>();
  /** Amounts such as `11.000` that the locale would read with three decimals, in a field that has fewer. */
  private readonly odd = new Set<string>();

  constructor(private readonly ofLocale: DecimalMark) {}

  see(text: string, { kind, column }: ModelField): void {
    const { amount, sign } = kind === 'money' ? splitMoney(text) : { amount: text, sign: undefined };
    const evidence = decimalMarkShown(amount);
    this.seen.add(evidence);
    if (evidence !== 'either' || kind !== 'money' || !amount.includes(this.ofLocale)) return;
    if (Money.digitsOf((sign && currencyCode(sign)) || column.currency!) < 3) this.odd.add(amount);
  }

  /** One such amount may be a careless `1.500`. Several, or one like `12.008`, are thousands from another country. */
  settle(option: DecimalMark | undefined): Convention<DecimalMark> {
    const convention = settle(this.seen, option, this.ofLocale);
    const doubtful = this.odd.size >= SEVERAL || [...this.odd].some((amount) => !amount.endsWith('0'));
    return convention.source === 'locale' && doubtful ? { ...convention, source: 'unclear' } : convention;
  }
}
