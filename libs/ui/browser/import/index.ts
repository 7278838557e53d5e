import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const imports: Feature = {
  routes: [{ path: '/import/:resource', page: lazy(() => import('./import-page.js')) }],
  listActions: [
    { when: ({ resource }) => resource.can.import, component: lazy(() => import('./import-button.js')) },
  ],
};
