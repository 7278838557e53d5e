import { Alert, SegmentedControl, Stack, Text } from '@mantine/core';
import { IconHourglass } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { BalanceJson } from '#api/leave';
import { Loaded, Panel, useApi, useFormat } from '#ui';
import { today } from '../dates.js';
import classes from './balance.module.css';
import { type Amount, amountsOf } from './figures.js';
import { useMessages } from './messages.js';
import { StatementButton } from './statement-button.js';

const deducted: Amount[] = ['taken', 'expired', 'booked', 'pending'];

function Breakdown({ employeeId, balance }: { employeeId: string; balance: BalanceJson }): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const { on } = balance;
  return (
    <Stack gap="sm">
      <StatementButton className={classes.headline} statement={{ employeeId, on, amount: 'available' }}>
        <strong>{format.number(balance.available)}</strong> {t.availableIn(on.slice(0, 4))}
      </StatementButton>
      {balance.notYetGranted > 0 && (
        <Text size="sm">{t.notYetGranted(format.number(balance.notYetGranted))}</Text>
      )}
      <div className={classes.figures}>
        {amountsOf([balance]).map((amount) => (
          <StatementButton
            key={amount}
            className={classes.figure}
            mod={{ sum: amount === 'balance' || amount === 'available' }}
            statement={{ employeeId, on, amount }}
          >
            <span>{t.figures[amount]}</span>{' '}
            <strong>
              {format.number(deducted.includes(amount) ? 0 - balance[amount] : balance[amount])}
            </strong>
          </StatementButton>
        ))}
      </div>
      {balance.expiring.map(({ year, days, lastDay }) => (
        <Alert key={`${year} ${lastDay}`} role="status" color="yellow" icon={<IconHourglass />}>
          {t.expiring(format.number(days), year, format.date(lastDay))}
        </Alert>
      ))}
    </Stack>
  );
}

/** A person's balance: today's, last year's at its end, or next year's at its start. */
export function BalancePanel({
  employeeId,
  actions,
}: {
  employeeId: string;
  actions?: ReactNode;
}): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const thisYear = Number(today().slice(0, 4));
  const [year, setYear] = useState(thisYear);
  const on = year === thisYear ? undefined : `${year}-${year < thisYear ? '12-31' : '01-01'}`;
  const balance = useApi<BalanceJson>(`api/employees/${employeeId}/leave-balance`, {
    query: { on },
    keepPrevious: true,
  });
  return (
    <Panel
      title={t.title}
      description={balance.data && t.asOf(format.date(balance.data.on))}
      actions={
        <>
          {actions}
          <SegmentedControl
            aria-label={t.year}
            data={[thisYear - 1, thisYear, thisYear + 1].map(String)}
            value={String(year)}
            onChange={(chosen) => setYear(Number(chosen))}
          />
        </>
      }
    >
      <Loaded query={balance}>{(data) => <Breakdown employeeId={employeeId} balance={data} />}</Loaded>
    </Panel>
  );
}
