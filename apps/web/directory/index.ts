import { lazy } from 'react';
import type { Feature } from '#ui';

export const directory: Feature = {
  routes: [{ path: '/directory', page: lazy(() => import('./directory-page.js')) }],
};
