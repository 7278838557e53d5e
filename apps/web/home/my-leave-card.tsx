import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ListJson, RecordJson } from '#api/core';
import type { BalanceJson, Period } from '#api/leave';
import {
  CardLines,
  FieldValue,
  HomeCard,
  Loaded,
  resourceRoute,
  useApi,
  useFormat,
  useMeta,
  useResource,
} from '#ui';
import { usePeriodText } from '../leave/dates.js';
import { ownEmployeeId } from '../leave/rights.js';
import { useMessages } from './messages.js';

const PLANNED = 'submitted,approved,shorten_requested,cancel_requested';

function NextLeave({ employeeId, today }: { employeeId: string | null; today: string }): ReactNode {
  const t = useMessages();
  const periodText = usePeriodText();
  const resource = useResource('leave-requests');
  const state = resource?.fields.find(({ name }) => name === 'state');
  const next = useApi<ListJson<RecordJson & Period>>('api/leave-requests', {
    query: {
      'filter[employee][eq]': employeeId,
      'filter[endDate][gte]': today,
      'filter[state][in]': PLANNED,
      sort: 'startDate',
      limit: 3,
    },
  });
  return (
    <Loaded query={next}>
      {({ items }) => (
        <CardLines
          empty={t.nothingPlanned}
          lines={items.map((record) => ({
            label: periodText(record),
            to: resourceRoute('leave-requests', record.id),
            value: resource && state && <FieldValue resource={resource} field={state} record={record} />,
          }))}
        />
      )}
    </Loaded>
  );
}

export default function MyLeaveCard(): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const employeeId = ownEmployeeId(useMeta());
  const balance = useApi<BalanceJson>(`api/employees/${employeeId}/leave-balance`);
  return (
    <HomeCard title={t.myLeave} description={t.leftToBook} link={{ to: '/leave/new', label: t.request }}>
      <Loaded query={balance}>
        {({ available, expiring: [loss], on }) => (
          <>
            <Text fz={26} fw={620} lh={1.1} mb="xs">
              {t.days(format.number(available))}
            </Text>
            {loss && (
              <Text size="sm" mb="xs">
                {t.expiring(format.number(loss.days), format.date(loss.lastDay))}
              </Text>
            )}
            <NextLeave employeeId={employeeId} today={on} />
          </>
        )}
      </Loaded>
    </HomeCard>
  );
}
