import { lazy } from 'react';
import type { Feature } from '#ui';

export const dealBoard: Feature = {
  routes: [{ path: '/board', page: lazy(() => import('./board-page.js')) }],
};
