import type { ReactNode } from 'react';
import type { BalanceJson } from '#api/leave';
import { Loaded, Panel, type RecordProps, useApi, useFormat } from '#ui';
import classes from './balance.module.css';
import { useMessages } from './messages.js';
import { StatementButton } from './statement-button.js';

export default function FinalBalance({ record }: RecordProps): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const [employeeId, on] = [String(record.id), String(record.endDate)];
  const balance = useApi<BalanceJson>(`api/employees/${employeeId}/leave-balance`, { query: { on } });
  return (
    <Panel title={t.finalBalance} description={t.finalBalanceHint(format.date(on))}>
      <Loaded query={balance}>
        {(data) => (
          <StatementButton className={classes.headline} statement={{ employeeId, on, amount: 'balance' }}>
            <strong>{format.number(data.balance)}</strong> {t.daysToSettle}
          </StatementButton>
        )}
      </Loaded>
    </Panel>
  );
}
