import type { SessionMeta } from '#api/session';
import { useMeta } from '../app/meta.js';

/** Where the tab that was opened to sign in again comes back to. */
export const REAUTH_ROUTE = '/signed-in';

/** Undefined in an app that signs people in by itself. */
export function useSessionMeta(): SessionMeta | undefined {
  return useMeta().modules.session as SessionMeta | undefined;
}
