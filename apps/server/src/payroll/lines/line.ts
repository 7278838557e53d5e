import { Masked, Money } from 'keelson/core';
import type { HandoverLine } from '../api.js';
import type { TermKind } from '../facts/facts.js';

/** A line about one person. Its salary and IBAN stay masked until the file unmasks them. */
export interface Line extends Partial<Omit<HandoverLine, 'kind' | 'salary' | 'iban'>> {
  /** Only the file has lines of kind `pay`. */
  readonly kind: HandoverLine['kind'] | 'pay';
  readonly salary?: Masked<Money> | null;
  readonly iban?: Masked<string> | null;
}

export function termIn(kind: TermKind, json: string): Partial<Line> {
  const value: unknown = JSON.parse(json);
  const isMoney = kind === 'salary' && value !== null;
  return { [kind]: isMoney ? Masked.of(Money.fromStored(value as ReturnType<Money['toJSON']>)) : value };
}

export function ibanIn(json = 'null'): Masked<string> | null {
  const iban = JSON.parse(json) as string | null;
  return iban === null ? null : Masked.of(iban, 'last4');
}

export function personIn(json = '["", ""]'): [name: string, staffNumber: string] {
  return JSON.parse(json) as [string, string];
}
