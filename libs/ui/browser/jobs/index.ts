import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const jobs: Feature = {
  routes: [
    { path: '/jobs', page: lazy(() => import('./jobs-page.js')) },
    { path: '/jobs/runs/:id', page: lazy(() => import('./run-page.js')) },
  ],
};
