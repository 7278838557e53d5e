import { Money } from 'keelson/core';
import type { DealLine } from './deal-line.entity.js';

/** A line's price. The quantity has two decimals at most, and half a cent rounds away from zero. */
export function lineTotal({ quantity = 1, unitPrice }: Pick<DealLine, 'quantity' | 'unitPrice'>): Money {
  const hundredths = unitPrice.minorUnits * BigInt(Math.round(Number(quantity) * 100));
  return Money.ofMinorUnits((hundredths + (hundredths < 0n ? -50n : 50n)) / 100n, unitPrice.currency);
}
