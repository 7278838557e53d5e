import { Select, type SelectProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { RelationJson } from '#api/core';
import { useApi } from '../api/queries.js';
import { useCommonMessages } from '../language/common-messages.js';
import { useMessages } from './messages.js';

interface RelationPickerProps extends Omit<SelectProps, 'value' | 'onChange' | 'data'> {
  /** A route that takes `q` and answers `{items: [{id, label}]}`, such as `api/employees/options/manager`. */
  path: string;
  value: RelationJson | null;
  onChange: (value: RelationJson | null) => void;
}

export function RelationPicker({ path, value, onChange, ...props }: RelationPickerProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(search === value?.label ? '' : search, 200);
  // Candidates can be personal data, so none are read until the user asks for them.
  const found = useApi<{ items: RelationJson[] }>(path, {
    query: { q },
    enabled: opened,
    keepPrevious: true,
  });

  const matches = new Map(found.data?.items.map((item) => [String(item.id), item]));
  const known = new Map(value ? [...matches, [String(value.id), value]] : matches);

  return (
    <Select
      searchable
      clearable={!props.required}
      allowDeselect={false}
      placeholder={t.typeToSearch}
      {...props}
      value={value && String(value.id)}
      data={[...known].map(([id, { label }]) => ({ value: id, label }))}
      filter={({ options }) => options.filter((option) => 'value' in option && matches.has(option.value))}
      nothingFoundMessage={found.error?.message ?? (found.data ? common.nothingFound : common.loading)}
      onChange={(id) => onChange(known.get(id ?? '') ?? null)}
      onSearchChange={setSearch}
      onDropdownOpen={() => setOpened(true)}
      onDropdownClose={() => setOpened(false)}
    />
  );
}
