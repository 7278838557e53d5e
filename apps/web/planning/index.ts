import { lazy } from 'react';
import type { Feature } from '#ui';
import { managesLeave } from '../leave/rights.js';

export const planning: Feature = {
  saveReviews: [
    {
      when: ({ resource, record }) => resource.name === 'shutdowns' && !record,
      component: lazy(() => import('./shutdown-review.js')),
    },
  ],
  recordPanels: [
    {
      when: ({ resource, record, meta }) =>
        resource.name === 'shutdowns' && !record.takenBack && managesLeave(meta),
      component: lazy(() => import('./shutdown-panel.js')),
    },
    {
      when: ({ resource, record }) => resource.name === 'leave-requests' && record.state === 'submitted',
      component: lazy(() => import('./request-warnings.js')),
    },
  ],
};
