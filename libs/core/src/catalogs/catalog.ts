import { ExtensionPoint } from '../wiring/extension-point.js';

/** Messages by language, then by key. `{name}` in a message stands for a parameter. */
export type Catalog = Readonly<Record<string, Readonly<Record<string, string>>>>;
export const Catalog = new ExtensionPoint<Catalog>('Catalog');

/** Builds an English and Turkish catalog from pairs, so that neither language can miss a key. */
export function bilingual(messages: Readonly<Record<string, readonly [en: string, tr: string]>>): Catalog {
  const language = (index: 0 | 1): Record<string, string> =>
    Object.fromEntries(Object.entries(messages).map(([key, pair]) => [key, pair[index]]));
  return { en: language(0), tr: language(1) };
}
