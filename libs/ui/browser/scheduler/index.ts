import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

const ListPage = lazy(() => import('./list-page.js'));

export const scheduler: Feature = {
  routes: [
    { path: '/scheduler', page: ListPage },
    { path: '/scheduler/:kind', page: ListPage },
    { path: '/scheduler/:kind/new', page: lazy(() => import('./new-page.js')) },
    { path: '/scheduler/:kind/:id', page: lazy(() => import('./detail-page.js')) },
  ],
};
