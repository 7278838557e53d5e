import { Alert, Button, Center, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { EffectJson } from '#api/core';
import { useCommonMessages } from '../language/common-messages.js';
import { useFormat } from '../language/format.js';
import { ValueChange } from './changes.js';
import { DataTable } from './data-table.js';
import { useMessages } from './messages.js';
import { Panel } from './page.js';

const SHOWN_AT_FIRST = 10;

/** What follows from a change, such as the balances that it moves. */
export function EffectList({ effects }: { effects: EffectJson[] }): ReactNode {
  return effects.map((effect) => <Effect key={effect.code} {...effect} />);
}

function Effect({ title, total, items }: EffectJson): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const format = useFormat();
  const [isOpen, setOpen] = useState(false);
  const heading = `${title} (${format.number(total)})`;
  if (items.length === 0) return <Alert icon={<IconInfoCircle />}>{heading}</Alert>;

  const rows = isOpen ? items : items.slice(0, SHOWN_AT_FIRST);
  const text = (value: string | number | null): string | null =>
    typeof value === 'number' ? format.number(value) : value;
  return (
    <Panel flush title={heading}>
      <DataTable
        label={title}
        rows={rows}
        rowKey={(item) => items.indexOf(item)}
        columns={[
          {
            header: t.affected,
            cell: ({ subject, detail }) => [subject.label, detail].filter(Boolean).join(', '),
          },
          {
            header: t.change,
            cell: ({ before, after, warning }) => (
              <>
                <ValueChange before={text(before)} after={text(after)} />
                {warning && (
                  <Text span inherit c="red" fw={550} ml="sm">
                    {warning}
                  </Text>
                )}
              </>
            ),
          },
        ]}
      />
      {rows.length < total && (
        <Center p="xs" fz="sm">
          {rows.length < items.length ? (
            <Button variant="subtle" onClick={() => setOpen(true)}>
              {common.showMore}
            </Button>
          ) : (
            t.more(format.number(total - rows.length))
          )}
        </Center>
      )}
    </Panel>
  );
}
