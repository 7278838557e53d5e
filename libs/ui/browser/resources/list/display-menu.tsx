import { Checkbox, Group, NativeSelect, Popover, Stack } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FieldMeta } from '#api/core';
import { sortField } from './list-state.js';
import { useMessages } from './messages.js';
import { ToolbarButton } from './toolbar-button.js';
import { type Grid, isSortable } from './use-grid.js';

const GROUPABLE = ['text', 'integer', 'boolean', 'date', 'choice', 'relation'];

export function DisplayMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useMessages();
  const { fields } = grid.resource;
  const [sortKey = ''] = grid.sort;
  const sorted = sortField(sortKey);
  const options = (offered: FieldMeta[]): { value: string; label: string }[] => [
    { value: '', label: t.none },
    ...offered.map(({ name, label }) => ({ value: name, label })),
  ];

  return (
    <Popover width={300} position="bottom-start" trapFocus returnFocus>
      <Popover.Target>
        <ToolbarButton icon={IconAdjustmentsHorizontal}>{t.display}</ToolbarButton>
      </Popover.Target>
      <Popover.Dropdown mah="min(560px, 65dvh)" style={{ overflowY: 'auto' }}>
        <Stack gap="sm">
          <Group align="flex-end" gap="sm" wrap="nowrap">
            <NativeSelect
              label={t.sortBy}
              flex={1}
              data={options(fields.filter(isSortable))}
              value={sorted}
              onChange={(event) => grid.change({ sort: [event.currentTarget.value] })}
            />
            <Checkbox
              label={t.descending}
              mb={8}
              disabled={!sorted}
              checked={sortKey !== sorted}
              onChange={(event) =>
                grid.change({ sort: [event.currentTarget.checked ? `-${sorted}` : sorted] })
              }
            />
          </Group>
          <NativeSelect
            label={t.groupBy}
            data={options(
              fields.filter(
                (field) =>
                  GROUPABLE.includes(field.kind) && isSortable(field) && !field.masked && !field.multiline,
              ),
            )}
            value={grid.state.group}
            onChange={(event) => grid.change({ group: event.currentTarget.value })}
          />
          <Checkbox.Group
            label={t.columns}
            value={grid.fields.map(({ name }) => name)}
            onChange={(columns) => grid.change({ columns })}
          >
            <Stack gap={8} mt={4}>
              {fields.map(({ name, label }) => (
                <Checkbox key={name} value={name} label={label} />
              ))}
            </Stack>
          </Checkbox.Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
