import { Money } from 'keelson/core';

const WHOLE = 10_000n;

/** The price after a discount in percent with two decimals at most. Half a cent rounds up. */
export function discounted(price: Money, percent: number | string): Money {
  const kept = WHOLE - BigInt(Math.round(Number(percent) * 100));
  return Money.ofMinorUnits((price.minorUnits * kept + WHOLE / 2n) / WHOLE, price.currency);
}
