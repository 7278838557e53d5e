import { type Locale, useLocale } from './locale.js';

/**
 * Makes the hook that gives a feature its texts. A text with parameters is a function, and a key that
 * is missing in one language does not compile.
 *
 * @example
 * const useMessages = defineMessages({
 *   en: { title: 'Inbox', waiting: (count: number) => `${count} waiting` },
 *   tr: { title: 'Gelen kutusu', waiting: (count) => `${count} bekleyen` },
 * });
 */
export function defineMessages<Messages extends object>(
  catalog: { en: Messages } & Record<Exclude<Locale, 'en'>, NoInfer<Messages>>,
): () => Messages {
  return function useMessages(): Messages {
    return catalog[useLocale()];
  };
}
