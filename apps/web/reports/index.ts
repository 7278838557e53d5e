import { lazy } from 'react';
import type { Feature } from '#ui';

export const reports: Feature = {
  routes: [
    { path: '/reports', page: lazy(() => import('./staff-page.js')) },
    { path: '/pipeline', page: lazy(() => import('./pipeline-page.js')) },
  ],
};
