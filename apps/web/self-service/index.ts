import { lazy } from 'react';
import type { RelationJson } from '#api/core';
import type { Feature } from '#ui';
import { ownEmployeeId } from '../leave/rights.js';

export const selfService: Feature = {
  routes: [{ path: '/profile', page: lazy(() => import('./profile-page.js')) }],
  recordActions: [
    {
      when: ({ resource, record, meta }) =>
        resource.name === 'employees' && (record.manager as RelationJson | null)?.id === ownEmployeeId(meta),
      component: lazy(() => import('./propose-button.js')),
    },
  ],
};
