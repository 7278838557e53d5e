import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

/** The history of imports and bulk changes, from which they are undone. */
export const undo: Feature = {
  routes: [{ path: '/imports', page: lazy(() => import('./history-page.js')) }],
  listActions: [
    {
      when: ({ resource }) => resource.can.import || resource.can.update,
      component: lazy(() => import('./history-button.js')),
    },
  ],
};
