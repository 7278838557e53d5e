import { Money } from '../values/money.js';

/** Turns the values of one column type into the text that is encrypted, and back. */
export interface TextCodec {
  format(value: unknown): string;
  parse(text: string): unknown;
}

const asText: TextCodec = { format: String, parse: (text) => text };

/** By the column's type. Each reads the text that PostgreSQL makes of a plain column of that type. */
export const textCodecs: Readonly<Record<string, TextCodec>> = {
  text: asText,
  varchar: asText,
  'character varying': asText,
  date: asText,
  money: { format: JSON.stringify, parse: (text) => Money.fromStored(JSON.parse(text) as Money) },
};
