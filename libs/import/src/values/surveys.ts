import { Money } from 'keelson/core';
import type { ModelField } from '../../../core/src/internal.js';
import type { DateOrder, DecimalMark } from '../api.js';
import type { Cell } from '../sheets/cell.js';
import { type Convention, type Evidence, settle } from './convention.js';
import { dateOrderShown, hasShortYear } from './read-date.js';
import { currencyCode, splitMoney } from './read-money.js';
import { decimalMarkShown } from './read-number.js';

const SEVERAL = 3;
const DOTTED = /^\s*\d+ ?\./;

/** What a file's dates show about how they were written. */
export class DateSurvey {
  shortYears = false;
  private readonly seen = new Set<Evidence<DateOrder>>();
  /** The same, for date cells: `either` where day and month could have been swapped. */
  private readonly typed = new Set<Evidence<'certain'>>();

  private allDotted = true;
  private stated: DateOrder | undefined;

  constructor(private readonly ofLocale: DateOrder) {}

  seeHeading(order: DateOrder | undefined): void {
    this.stated ??= order;
    this.seen.add(order);
  }

  see(cell: Cell): void {
    if (typeof cell === 'string') {
      const evidence = dateOrderShown(cell);
      this.seen.add(evidence);
      if (evidence === 'either') this.allDotted &&= DOTTED.test(cell);
      this.shortYears ||= hasShortYear(cell);
    } else if (typeof cell === 'object' && cell !== null && 'date' in cell) {
      const [month, day] = [cell.date.slice(5, 7), cell.date.slice(8, 10)];
      if (day !== month) this.typed.add(day > '12' ? 'certain' : 'either');
    }
  }

  settle(option: DateOrder | undefined): Convention<DateOrder> {
    // No value can show that its year comes first, so none can contradict a heading that says so.
    if (option === undefined && this.stated === 'ymd')
      return { value: 'ymd', source: 'file', mattered: true };
    const convention = settle(this.seen, option, this.ofLocale);
    // Those who write `02.01.2010` put the day first, also when their browser is set to American English.
    const goesByDots = convention.source === 'locale' && convention.mattered && this.allDotted;
    return goesByDots ? { ...convention, value: 'dmy', source: 'dots' } : convention;
  }

  /**
   * A spreadsheet that opens another country's CSV turns each date up to the 12th into a date cell, with day and
   * month swapped, and leaves the later ones as text. That leaves exactly this pattern.
   */
  get halfConverted(): boolean {
    const laterDaysAreText = this.seen.has('dmy') || this.seen.has('mdy');
    return (
      laterDaysAreText && !this.seen.has('either') && this.typed.has('either') && !this.typed.has('certain')
    );
  }
}

/** What a file's numbers show about how they were written. */
export class NumberSurvey {
  private readonly seen = new Set<Evidence<DecimalMark>>();
  /** Amounts such as `11.000` that the locale would read with three decimals, in a field that has fewer. */
  private readonly odd = new Set<string>();

  constructor(private readonly ofLocale: DecimalMark) {}

  seeHeading(mark: DecimalMark | undefined): void {
    this.seen.add(mark);
  }

  see(cell: Cell, { kind, column }: ModelField): void {
    if (typeof cell !== 'string') return;
    const { amount, sign } = kind === 'money' ? splitMoney(cell) : { amount: cell, sign: undefined };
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
