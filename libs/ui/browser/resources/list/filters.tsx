import { Button, CloseButton, Group, Paper, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFilter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FieldMeta, RecordJson, RelationJson } from '#api/core';
import { recordPath, useApi, useFieldText, useResource } from '#ui';
import { FilterDialog } from './filter-dialog.js';
import {
  conditionOf,
  isUnary,
  type Labels,
  toFieldValue,
  useConditionText,
  useFilterFields,
} from './filter-fields.js';
import { type Filter, withFilter } from './list-state.js';
import { useMessages } from './messages.js';
import { ToolbarButton } from './toolbar-button.js';
import type { Grid } from './use-grid.js';

export function AddFilter({ grid }: { grid: Grid }): ReactNode {
  const t = useMessages();
  const [opened, dialog] = useDisclosure();

  function apply(filter: Filter): void {
    grid.change({ filters: withFilter(grid.state.filters, filter) });
    dialog.close();
  }

  return (
    <>
      <ToolbarButton icon={IconFilter} onClick={dialog.open}>
        {t.filter}
      </ToolbarButton>
      {opened && <FilterDialog resource={grid.resource} onApply={apply} onClose={dialog.close} />}
    </>
  );
}

/** The address holds only an id. The rows usually know its label; the record itself is read only when none does. */
function useRelationLabel(
  field: FieldMeta | undefined,
  filter: Filter,
  records: RecordJson[] | undefined,
): string {
  const target = useResource(field?.choices ? undefined : field?.target);
  const known = records
    ?.map((record) => record[filter.field] as RelationJson | null)
    .find((relation) => String(relation?.id) === filter.value);
  const enabled = Boolean(target && records && !known && ['eq', 'ne'].includes(filter.operator));
  const { data } = useApi<RecordJson>(target ? recordPath(target, filter.value) : '', { enabled });
  return known?.label ?? data?._label ?? '…';
}

function useLinkLabels(
  { resource }: Grid,
  field: FieldMeta | undefined,
  { operator, value }: Filter,
): Labels {
  const { data } = useApi<{ items: RelationJson[] }>(`${resource.path}/options/${field?.name}`, {
    query: { ids: value },
    enabled: field?.kind === 'links' && operator !== 'empty',
  });
  return Object.fromEntries(data?.items.map(({ id, label }) => [id, label]) ?? []);
}

function Chip({ grid, filter, records }: { grid: Grid; filter: Filter; records?: RecordJson[] }): ReactNode {
  const t = useMessages();
  const fieldText = useFieldText();
  const conditionText = useConditionText();
  const [opened, dialog] = useDisclosure();
  const field = useFilterFields(grid.resource).find(({ name }) => name === filter.field);
  const labels = {
    [filter.value]: useRelationLabel(field, filter, records),
    ...useLinkLabels(grid, field, filter),
  };
  const condition = conditionOf(filter);
  const value = field ? fieldText(field, toFieldValue(field, filter, labels)) : filter.value;
  const text =
    `${field?.label ?? filter.field} ${conditionText(field, condition)} ${isUnary(condition) ? '' : value}`.trim();
  const others = grid.state.filters.filter((other) => other !== filter);

  function apply(changed: Filter): void {
    grid.change({ filters: withFilter(others, changed) });
    dialog.close();
  }

  return (
    <Paper
      display="flex"
      maw="100%"
      bg="var(--mantine-primary-color-light)"
      c="var(--mantine-primary-color-light-color)"
    >
      <UnstyledButton
        fz="sm"
        pl="xs"
        pr={2}
        miw={0}
        style={{ overflowWrap: 'anywhere' }}
        onClick={dialog.open}
      >
        {text}
      </UnstyledButton>
      <CloseButton
        variant="transparent"
        c="inherit"
        iconSize={15}
        aria-label={t.removeFilter(text)}
        onClick={() => grid.change({ filters: others })}
      />
      {opened && (
        <FilterDialog
          resource={grid.resource}
          filter={filter}
          labels={labels}
          onApply={apply}
          onClose={dialog.close}
        />
      )}
    </Paper>
  );
}

export function FilterChips({ grid, records }: { grid: Grid; records?: RecordJson[] }): ReactNode {
  const t = useMessages();
  const { filters } = grid.state;
  if (filters.length === 0) return null;
  return (
    <Group gap={6} w="100%">
      {filters.map((filter) => (
        <Chip key={Object.values(filter).join(' ')} grid={grid} filter={filter} records={records} />
      ))}
      {filters.length > 1 && (
        <Button variant="subtle" size="compact-sm" onClick={() => grid.change({ filters: [] })}>
          {t.clearFilters}
        </Button>
      )}
    </Group>
  );
}
