import { Menu } from '@mantine/core';
import { IconKey, IconLogout } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { notify } from '../parts/notify.js';
import { signOut } from './ending.js';
import { useMessages } from './messages.js';
import { useSessionMeta } from './session-meta.js';

export function AccountMenu(): ReactNode {
  const t = useMessages();
  const meta = useSessionMeta();
  if (!meta) return null;
  return (
    <>
      <Menu.Item component={Link} to="/account" leftSection={<IconKey size={16} />}>
        {t.account}
      </Menu.Item>
      <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut(meta).catch(notify.error)}>
        {t.signOut}
      </Menu.Item>
    </>
  );
}
