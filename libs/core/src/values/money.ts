import type { MoneyJson } from '../api.js';

const currencies = new Set(Intl.supportedValuesOf('currency'));
const knownDigits = new Map<string, number>();

/** An exact amount in one currency. */
export class Money implements MoneyJson {
  private constructor(
    /** With exactly the currency's decimal places: `980.50`. */
    readonly amount: string,
    readonly currency: string,
  ) {}

  /** Throws a `RangeError` for what is not money; it never rounds. */
  static of(amount: string, currency: string): Money {
    const money = Money.parse(amount, currency);
    if (typeof money === 'string') throw new RangeError(`Not an amount of money: ${money}`);
    return money;
  }

  /** The money, or the code of what is wrong with it. */
  static parse(
    amount: string,
    currency: string,
  ): Money | 'not_money' | 'not_currency' | 'too_precise' | 'out_of_range' {
    if (!currencies.has(currency)) return 'not_currency';
    const [, sign, whole, fraction = ''] = /^(-?)(\d{1,40})(?:\.(\d{1,40}))?$/.exec(amount) ?? [];
    if (whole === undefined) return 'not_money';
    const digits = Money.digitsOf(currency);
    if (/[1-9]/.test(fraction.slice(digits))) return 'too_precise';
    const units = BigInt(sign + whole + fraction.padEnd(digits, '0').slice(0, digits));
    return units >= 10n ** 20n || units <= -(10n ** 20n)
      ? 'out_of_range'
      : Money.ofMinorUnits(units, currency);
  }

  static ofMinorUnits(units: bigint, currency: string): Money {
    const digits = Money.digitsOf(currency);
    const text = (units < 0n ? -units : units).toString().padStart(digits + 1, '0');
    const amount = digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`;
    return new Money((units < 0n ? '-' : '') + amount, currency);
  }

  static isCurrency(code: string): boolean {
    return currencies.has(code);
  }

  /** The currency's decimal places. */
  static digitsOf(currency: string): number {
    let digits = knownDigits.get(currency);
    if (digits === undefined) {
      digits =
        new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions()
          .maximumFractionDigits ?? 2;
      knownDigits.set(currency, digits);
    }
    return digits;
  }

  /** Takes what a column holds on trust, so that a row written by other means still loads. */
  static fromStored({ amount, currency }: MoneyJson): Money {
    return new Money(String(amount), currency);
  }

  get minorUnits(): bigint {
    return BigInt(Money.of(this.amount, this.currency).amount.replace('.', ''));
  }

  plus(other: Money): Money {
    return Money.ofMinorUnits(this.minorUnits + this.unitsOf(other), this.currency);
  }

  /** Throws for another currency: there is no exchange rate here. */
  isMoreThan(other: Money): boolean {
    return this.minorUnits > this.unitsOf(other);
  }

  equals(other: unknown): boolean {
    return other instanceof Money && other.amount === this.amount && other.currency === this.currency;
  }

  toJSON(): MoneyJson {
    return { amount: this.amount, currency: this.currency };
  }

  toString(): string {
    return `${this.amount} ${this.currency}`;
  }

  private unitsOf(other: Money): bigint {
    if (other.currency !== this.currency)
      throw new RangeError(`Cannot mix ${this.currency} and ${other.currency}`);
    return other.minorUnits;
  }
}
