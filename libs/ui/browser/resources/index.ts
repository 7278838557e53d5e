import { lazy } from 'react';
import type { Feature } from '#ui';

const FormPage = lazy(() => import('./form/form-page.js'));

/** The list, record page and form that every resource gets from its declaration. */
export const resources: Feature = {
  routes: [
    { path: '/r/:resource', page: lazy(() => import('./list/list-page.js')) },
    { path: '/r/:resource/new', page: FormPage },
    { path: '/r/:resource/:id', page: lazy(() => import('./record/record-page.js')) },
    { path: '/r/:resource/:id/edit', page: FormPage },
  ],
};
