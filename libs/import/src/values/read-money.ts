import { Money } from 'keelson/core';
import { asciiForms } from './read-number.js';

/** `¥` and `kr` are left out on purpose: each is the sign of several currencies. */
const SIGNS: Record<string, string> = {
  '€': 'EUR',
  EURO: 'EUR',
  '₺': 'TRY',
  TL: 'TRY',
  $: 'USD',
  US$: 'USD',
  A$: 'AUD',
  C$: 'CAD',
  CA$: 'CAD',
  R$: 'BRL',
  '£': 'GBP',
  '₹': 'INR',
  '₽': 'RUB',
  '₴': 'UAH',
  '₩': 'KRW',
  ZŁ: 'PLN',
};
const MAX_LENGTH = 80;
const BEFORE = /^([(+-]?) ?([\p{L}\p{Sc}]+)(?:\.? )?(.+)$/u;
const AFTER = /^(.+?) ?([\p{L}\p{Sc}]+)\.?(\)?)$/u;

/** The ISO code for a currency's code or sign. */
export function currencyCode(sign: string): string | undefined {
  const upper = sign.toUpperCase();
  return Money.isCurrency(upper) ? upper : SIGNS[upper];
}

/** Takes the currency off `1.234,56 TL` or `-$5`, and leaves the amount as it was typed. */
export function splitMoney(typed: string): { amount: string; sign?: string } {
  if (typed.length > MAX_LENGTH || /^[\d.,]+$/.test(typed)) return { amount: typed };
  // `1.250,-` is how German writes an amount without cents.
  const text = asciiForms(typed).replace(/(?<=\d),--?/, ',00');

  const before = BEFORE.exec(text);
  if (before) return { amount: before[1]! + before[3]!, sign: before[2] };
  const after = AFTER.exec(text);
  if (after) return { amount: after[1]! + after[3]!, sign: after[2] };
  return { amount: text };
}

/** The currency that a heading such as `Salary (TRY)` gives to the bare amounts under it. */
export function headingCurrency(heading: string): { currency: string; rest: string } | undefined {
  const [, rest, sign] = /^(.*\S)[ _([]+([A-Z]{2,3}|\p{Sc})[)\]]?$/u.exec(heading.slice(0, 200)) ?? [];
  const currency = sign && currencyCode(sign);
  return currency ? { currency, rest: rest! } : undefined;
}
