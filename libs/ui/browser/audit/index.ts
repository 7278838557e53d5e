import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const audit: Feature = {
  routes: [
    { path: '/audit', page: lazy(() => import('./trail-page.js')) },
    { path: '/audit/:id', page: lazy(() => import('./entry-page.js')) },
  ],
  timeline: [
    {
      when: ({ resource }) => resource.audited,
      load: async (props) => (await import('./history.js')).loadHistory(props),
    },
  ],
};
