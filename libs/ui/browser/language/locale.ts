import { useSyncExternalStore } from 'react';

export const LANGUAGE_NAMES = { en: 'English', tr: 'Türkçe' };

export type Locale = keyof typeof LANGUAGE_NAMES;

const STORAGE_KEY = 'keelson.locale';
const listeners = new Set<() => void>();

export function isLocale(value: unknown): value is Locale {
  return typeof value === 'string' && Object.hasOwn(LANGUAGE_NAMES, value);
}

let locale: Locale =
  [localStorage.getItem(STORAGE_KEY), ...navigator.languages.map((tag) => tag.split('-')[0])].find(
    isLocale,
  ) ?? 'en';

export function currentLocale(): Locale {
  return locale;
}

/** Adds the browser's region, so that British and American users each get their own date order. */
export function withRegion(language: Locale): string {
  return navigator.languages.find((tag) => /^\w\w-\w\w$/.test(tag) && tag.startsWith(language)) ?? language;
}

/** For `Accept-Language`. A language that the app lacks still comes first: it says how the user writes dates. */
export function acceptedLanguages(): string {
  const own = navigator.language;
  return isLocale(own.split('-')[0]) ? withRegion(locale) : `${own}, ${withRegion(locale)};q=0.9`;
}

/** Switches this browser's language. The user's own setting, if they have one, wins once they sign in. */
export function setLocale(next: Locale): void {
  locale = next;
  localStorage.setItem(STORAGE_KEY, next);
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useLocale(): Locale {
  return useSyncExternalStore(subscribe, currentLocale);
}
