import { Group, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { HandoverJson, HandoverLine, PayrollOffices } from '#api/payroll';
import { Empty, Loaded, Page, Panel, useApi } from '#ui';
import { MonthPicker } from '../leave/month-picker.js';
import { useAddress } from '../leave/use-address.js';
import { HandoverStatus } from './handover-status.js';
import { LinesPanel } from './lines-panel.js';
import { useMessages } from './messages.js';

const SECTIONS = ['correction', 'starter', 'leaver', 'terms', 'bank', 'person', 'payout', 'absence'] as const;

const sectionOf = ({ correction, kind }: HandoverLine): string => (correction ? 'correction' : kind);

function Handover({ handover }: { handover: HandoverJson }): ReactNode {
  const t = useMessages();
  return (
    <>
      <HandoverStatus handover={handover} />
      {SECTIONS.map((section) => (
        <LinesPanel
          key={section}
          section={section}
          lines={handover.items.filter((line) => sectionOf(line) === section)}
        />
      ))}
      {handover.items.length === 0 && (
        <Panel>
          <Empty title={t.nothingNew} />
        </Panel>
      )}
    </>
  );
}

function OfficeMonth({ offices }: { offices: PayrollOffices['items'] }): ReactNode {
  const t = useMessages();
  const { parameters, month: chosen, change } = useAddress();
  const office = offices.find(({ id }) => id === parameters.get('office')) ?? offices[0]!;
  const month = parameters.has('month') ? chosen : office.month;
  const handover = useApi<HandoverJson>('api/payroll/handover', { query: { office: office.id, month } });
  return (
    <>
      <Group gap="xs">
        {offices.length > 1 && (
          <Select
            aria-label={t.office}
            allowDeselect={false}
            data={offices.map(({ id, label }) => ({ value: id, label }))}
            value={office.id}
            onChange={(id) => change({ office: id, month: null })}
          />
        )}
        <MonthPicker month={month} onChange={(other) => change({ month: other })} />
      </Group>
      <Loaded query={handover}>{(data) => <Handover handover={data} />}</Loaded>
    </>
  );
}

export default function HandoverPage(): ReactNode {
  const t = useMessages();
  const offices = useApi<PayrollOffices>('api/payroll/offices');
  return (
    <Page title={t.title} description={t.hint}>
      <Loaded query={offices}>
        {({ items }) => (items.length > 0 ? <OfficeMonth offices={items} /> : <Empty title={t.noOffices} />)}
      </Loaded>
    </Page>
  );
}
