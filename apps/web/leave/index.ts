import { lazy } from 'react';
import type { Feature } from '#ui';
import { affectsLeave, managesLeave, seesBalanceOf } from './rights.js';

export const leave: Feature = {
  routes: [
    { path: '/leave', page: lazy(() => import('./requests/my-leave-page.js')) },
    { path: '/leave/new', page: lazy(() => import('./requests/new-request-page.js')) },
    { path: '/calendar', page: lazy(() => import('./calendar/calendar-page.js')) },
    { path: '/balances', page: lazy(() => import('./reports/balances-page.js')) },
    { path: '/absences', page: lazy(() => import('./reports/absences-page.js')) },
    { path: '/kept-days', page: lazy(() => import('./kept-days/kept-days-page.js')) },
    { path: '/public-holidays', page: lazy(() => import('./holidays/public-holidays-page.js')) },
  ],
  highlights: [
    { when: ({ meta }) => managesLeave(meta), component: lazy(() => import('./holidays/gaps-highlight.js')) },
  ],
  forms: { 'leave-requests': lazy(() => import('./requests/request-form.js')) },
  transitionInputs: { 'leave-requests.shorten': lazy(() => import('./requests/shorten-inputs.js')) },
  recordTabs: [
    {
      id: 'leave',
      label: { en: 'Leave balance', tr: 'İzin bakiyesi' },
      when: ({ resource, record, meta }) => resource.name === 'employees' && seesBalanceOf(record, meta),
      component: lazy(() => import('./balance/employee-tab.js')),
    },
  ],
  recordPanels: [
    {
      when: ({ resource, record, meta }) =>
        resource.name === 'employees' && Boolean(record.endDate) && managesLeave(meta),
      component: lazy(() => import('./balance/final-balance.js')),
    },
  ],
  listActions: [
    {
      when: ({ resource }) => resource.name === 'holidays' && resource.can.create,
      component: lazy(() => import('./holidays/proposal-button.js')),
    },
    {
      when: ({ resource }) => resource.name === 'leave-policies' && resource.can.create,
      component: lazy(() => import('./corrections/template-button.js')),
    },
  ],
  recordActions: [
    {
      when: ({ resource, record }) => resource.name === 'leave-policies' && record._can.update,
      component: lazy(() => import('./corrections/apply-policy.js')),
    },
  ],
  saveReviews: [
    {
      when: (write) => managesLeave(write.meta) && affectsLeave(write),
      component: lazy(() => import('./corrections/impact-dialog.js')),
    },
  ],
};
