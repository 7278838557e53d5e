import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const apiReference: Feature = {
  routes: [{ path: '/api-reference', page: lazy(() => import('./api-reference-page.js')) }],
};
