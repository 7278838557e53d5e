import type { ProgressJson } from '#api/core';
import { newKey } from './idempotency.js';

/** Without `progress`, the call with that key has ended. */
type Observer = (key: string, progress?: ProgressJson) => void;

/** Most calls have ended by then, and so cost no further request. */
const FIRST_LOOK_MS = 2000;
const LOOK_EVERY_MS = 1000;

const observers = new Set<Observer>();

/** Tells the observer how far each slow call has come, until the returned function is called. */
export function observeProgress(observer: Observer): () => void {
  observers.add(observer);
  return () => observers.delete(observer);
}

/** Makes a call with the headers that let the server report on it, and asks until it ends. */
export async function followProgress<Result>(
  url: string,
  call: (headers: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const key = newKey();
  const headers = { 'x-keelson-progress': key };
  let hasEnded = false;

  async function look(): Promise<void> {
    const answer = await fetch(url, { headers })
      .then((response) => response.json() as Promise<{ progress?: ProgressJson | null }>)
      .catch(() => undefined);
    if (hasEnded) return;
    // Another server process may have answered, which knows nothing of the call.
    const progress = answer?.progress;
    if (progress) observers.forEach((observer) => observer(key, progress));
    timer = setTimeout(() => void look(), LOOK_EVERY_MS);
  }

  let timer = setTimeout(() => void look(), FIRST_LOOK_MS);
  try {
    return await call(headers);
  } finally {
    hasEnded = true;
    clearTimeout(timer);
    observers.forEach((observer) => observer(key));
  }
}
