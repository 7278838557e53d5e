import type { SessionMeta } from '#api/session';
import { api } from '../api/client.js';
import { Problem } from '../api/problem.js';
import { forgetUser } from '../app/meta.js';
import { pageSettings } from '../app/page-settings.js';
import { type Ending, tellOtherTabs } from './tabs.js';
import { withReturn } from './with-return.js';

const KEY = `keelson.ended:${pageSettings.basePath}`;

/** Why this browser's last session ended, until the next one begins. */
export const lastEnding = {
  read: (): Ending | null => localStorage.getItem(KEY) as Ending | null,
  clear: (): void => localStorage.removeItem(KEY),
};

/** Takes everything off the screen, without waiting for the server, and goes where a signed-out person belongs. */
export function leave(why: Ending, { logoutUrl, loginUrl }: SessionMeta): void {
  localStorage.setItem(KEY, why);
  forgetUser();
  const next = logoutUrl ?? (why === 'timeout' && loginUrl && withReturn(loginUrl, location.href));
  if (next) location.assign(next);
}

export async function signOut(meta: SessionMeta): Promise<void> {
  await api.post('_keelson/sign-out').catch((error: unknown) => {
    if (!(error instanceof Problem && error.status === 401)) throw error;
  });
  tellOtherTabs({ type: 'ended', why: 'sign-out' });
  leave('sign-out', meta);
}
