import { IconBeach } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { BalanceJson } from '#api/leave';
import { Highlight, useApi, useFormat, useMeta } from '#ui';
import { ownEmployeeId } from '../rights.js';
import { useMessages } from './messages.js';

export default function LeaveHighlight(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const { data, error } = useApi<BalanceJson>(`api/employees/${ownEmployeeId(useMeta())}/leave-balance`);
  if (error) return null;
  return (
    <Highlight
      icon={IconBeach}
      label={t.leftToBook}
      value={data ? t.dayCount(format.number(data.available), data.available === 1) : '…'}
      link={{ to: '/leave/new', label: t.request }}
    />
  );
}
