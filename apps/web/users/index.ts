import { lazy } from 'react';
import type { Feature } from '#ui';
import { UnmatchedNotice } from './unmatched-notice.js';

export const users: Feature = {
  shell: [UnmatchedNotice],
  routes: [{ path: '/unmatched', page: lazy(() => import('./unmatched-page.js')) }],
};
