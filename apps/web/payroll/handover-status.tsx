import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HandoverJson } from '#api/payroll';
import {
  api,
  DownloadMenu,
  FormDialog,
  Panel,
  resourceRoute,
  StatusBadge,
  useAction,
  useFormat,
  usePermission,
} from '#ui';
import { useAddress } from '../leave/use-address.js';
import { useMessages } from './messages.js';

const NAMES_SHOWN = 20;

interface Props {
  handover: HandoverJson;
}

function MonthAction({
  handover: { office, month, nextToClose },
  name,
}: Props & { name: 'close' | 'reopen' }): ReactNode {
  const t = useMessages();
  const { change } = useAddress();
  const [asking, dialog] = useDisclosure();
  const action = useAction(() => api.post(`api/payroll/handover/${name}`, { office: office.id, month }), {
    inlineError: true,
    onSuccess() {
      dialog.close();
      // Without a month in its address, the page would move on to the next one.
      change({ month });
    },
  });
  return (
    <>
      <Button variant={name === 'close' ? 'filled' : 'default'} onClick={dialog.open}>
        {t[name]}
      </Button>
      {asking && (
        <FormDialog
          title={t[name]}
          submitLabel={t[name]}
          action={action}
          onSubmit={action.mutate}
          onClose={dialog.close}
        >
          {t[`${name}Hint`]} {nextToClose === null && t.firstHint}
        </FormDialog>
      )}
    </>
  );
}

function Warnings({ handover: { incomplete, withheld } }: Props): ReactNode {
  const t = useMessages();
  return (
    <>
      {incomplete.length > 0 && (
        <Alert role="status" color="yellow" title={t.incomplete(incomplete.length)}>
          <Group gap="2px 16px">
            {incomplete.slice(0, NAMES_SHOWN).map(({ id, label }) => (
              <Anchor
                key={id}
                component={Link}
                inherit
                c="inherit"
                underline="always"
                to={resourceRoute('employees', id)}
              >
                {label}
              </Anchor>
            ))}
          </Group>
        </Alert>
      )}
      {withheld > 0 && (
        <Alert role="status" color="yellow">
          {t.withheld(withheld)}
        </Alert>
      )}
    </>
  );
}

export function HandoverStatus({ handover }: Props): ReactNode {
  const t = useMessages();
  const format = useFormat();
  const mayDownload = usePermission('payroll.export');
  const { office, month, closed, nextToClose, mayClose, mayReopen, headcount } = handover;
  const monthName = (name: string): string => format.date(`${name}-01`, { month: 'long', year: 'numeric' });
  const whileOpen =
    nextToClose && nextToClose !== month ? t.outOfTurn(monthName(nextToClose)) : t.stillChanges;
  const actions = (
    <>
      {mayClose && <MonthAction handover={handover} name="close" />}
      {mayReopen && <MonthAction handover={handover} name="reopen" />}
      {closed && mayDownload && (
        <DownloadMenu
          refresh
          path="api/payroll/handover/file"
          query={{ office: office.id, month }}
          hint={t.fileHint}
        />
      )}
    </>
  );
  return (
    <Panel title={`${office.label}, ${monthName(month)}`} actions={actions}>
      <Stack gap="sm">
        <Group gap="xs">
          <StatusBadge status={closed ? 'done' : 'pending'}>{closed ? t.closed : t.open}</StatusBadge>
          <Text size="sm">
            {t.headcount(headcount)} {closed ? t.closedBy(closed.by, format.instant(closed.at)) : whileOpen}{' '}
            {closed?.downloaded && t.downloaded}
          </Text>
        </Group>
        <Warnings handover={handover} />
      </Stack>
    </Panel>
  );
}
