import { lazy } from 'react';
import type { Feature } from '#ui';
import { isHrFor, managesLeave } from '../leave/rights.js';

export const people: Feature = {
  recordTabs: [
    {
      id: 'terms',
      label: { en: 'Employment', tr: 'Çalışma geçmişi' },
      when: ({ resource }) => resource.name === 'employees',
      component: lazy(() => import('./terms-tab.js')),
    },
  ],
  recordActions: [
    {
      when: ({ resource, record, meta }) =>
        resource.name === 'employees' && Boolean(record.endDate) && isHrFor(record, meta),
      component: lazy(() => import('./rehire-button.js')),
    },
  ],
  listActions: [
    {
      when: ({ resource, meta }) => resource.name === 'employees' && managesLeave(meta),
      component: lazy(() => import('./duplicates-button.js')),
    },
  ],
};
