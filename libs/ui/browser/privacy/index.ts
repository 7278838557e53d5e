import { lazy } from 'react';
import type { PrivacyMeta } from '#api/privacy';
import type { Feature } from '../app/feature.js';

export const privacy: Feature = {
  routes: [
    { path: '/privacy', page: lazy(() => import('./desk-page.js')) },
    { path: '/privacy/:resource/:id', page: lazy(() => import('./person-page.js')) },
    { path: '/my-data', page: lazy(() => import('./my-data-page.js')) },
  ],
  recordActions: [
    {
      when: ({ resource, meta }) =>
        meta.user.permissions.includes('privacy.read') &&
        (meta.modules.privacy as PrivacyMeta | undefined)?.people.includes(resource.name) === true,
      component: lazy(() => import('./desk-button.js')),
    },
  ],
};
