import { lazy } from 'react';
import type { Meta } from '#api/core';
import type { Feature } from '#ui';
import { managesLeave, ownEmployeeId } from '../leave/rights.js';

const may = ({ user }: Meta, permission: string): boolean => user.permissions.includes(permission);

export const home: Feature = {
  homeCards: [
    {
      order: 20,
      when: ({ meta }) => ownEmployeeId(meta) !== null && may(meta, 'leave_request.request'),
      component: lazy(() => import('./my-leave-card.js')),
    },
    {
      order: 30,
      when: ({ meta }) => may(meta, 'leave_request.read'),
      component: lazy(() => import('./away-card.js')),
    },
    { order: 40, when: ({ meta }) => managesLeave(meta), component: lazy(() => import('./watch-cards.js')) },
    {
      order: 50,
      when: ({ meta }) => may(meta, 'deal.update'),
      component: lazy(() => import('./pipeline-card.js')),
    },
    {
      order: 60,
      when: ({ meta }) => may(meta, 'activity.read'),
      component: lazy(() => import('./tasks-card.js')),
    },
  ],
};
