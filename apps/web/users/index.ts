import { lazy } from 'react';
import type { Feature } from '#ui';
import { GroupsNotice } from './groups-notice.js';
import { UnmatchedNotice } from './unmatched-notice.js';

export const users: Feature = {
  shell: [UnmatchedNotice, GroupsNotice],
  recordActions: [
    {
      when: ({ resource, record, meta: { user } }) =>
        resource.name === 'users' && record.id !== user.id && user.permissions.includes('passkey.invite'),
      component: lazy(() => import('./passkey-code.js')),
    },
  ],
  recordPanels: [
    { when: ({ resource }) => resource.name === 'users', component: lazy(() => import('./rights-panel.js')) },
  ],
  routes: [{ path: '/unmatched', page: lazy(() => import('./unmatched-page.js')) }],
};
