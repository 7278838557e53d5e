import { lazy } from 'react';
import type { Feature } from '#ui';

export const payroll: Feature = {
  routes: [{ path: '/payroll', page: lazy(() => import('./handover-page.js')) }],
};
