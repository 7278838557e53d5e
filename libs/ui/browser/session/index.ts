import { lazy } from 'react';
import { api } from '../api/client.js';
import type { Feature } from '../app/feature.js';
import { AccountMenu } from './account-menu.js';
import { BuildNotice } from './build-notice.js';
import { IdleWatch } from './idle/idle-watch.js';
import { ReauthPrompt } from './reauth/reauth-prompt.js';
import { REAUTH_ROUTE } from './session-meta.js';

export const session: Feature = {
  signedOut: lazy(() => import('./sign-in/sign-in-page.js')),
  shell: [BuildNotice, IdleWatch, ReauthPrompt],
  userMenu: [AccountMenu],
  routes: [
    { path: '/account', page: lazy(() => import('./account/account-page.js')) },
    { path: REAUTH_ROUTE, page: lazy(() => import('./reauth/return-page.js')) },
  ],
  saveLocale: async (locale, meta) => meta.modules.session && api.patch('_keelson/me', { locale }),
};
