import { lazy } from 'react';
import type { Feature } from '../app/feature.js';

export const workflow: Feature = {
  routes: [
    { path: '/inbox', page: lazy(() => import('./inbox/inbox-page.js')) },
    { path: '/inbox/delegations', page: lazy(() => import('./delegations/delegations-page.js')) },
  ],
  menuBadges: { '/inbox': lazy(() => import('./inbox/inbox-count.js')) },
  homeCards: [
    {
      order: 10,
      when: ({ meta }) => meta.menu.some(({ path }) => path === '/inbox'),
      component: lazy(() => import('./inbox/waiting-card.js')),
    },
  ],
  recordPanels: [
    {
      when: ({ resource, meta }) => resource.stateField !== undefined && 'workflow' in meta.modules,
      component: lazy(() => import('./workflow-panel.js')),
    },
  ],
};
