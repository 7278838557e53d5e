import { Select, type SelectProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { OptionJson as Candidate } from '#api/resources';
import { useApi } from '../api/queries.js';
import { useCommonMessages } from '../language/common-messages.js';
import { useMessages } from './messages.js';

interface RelationPickerProps extends Omit<SelectProps, 'value' | 'onChange' | 'data'> {
  /** A route that takes `q` and responds with `{items: [{id, label, detail?}]}`, such as `api/employees/options/manager`. */
  path: string;
  value: Candidate | null;
  onChange: (value: Candidate | null) => void;
}

export const textOf = ({ label, detail }: Candidate): string => (detail ? `${label} (${detail})` : label);

/** Namesakes that the server has not told apart show their ids. */
export function distinguished(candidate: Candidate, all: Candidate[]): Candidate {
  const hasTwin = all.some((other) => other !== candidate && textOf(other) === textOf(candidate));
  return hasTwin
    ? { ...candidate, detail: [candidate.detail, candidate.id].filter(Boolean).join(', ') }
    : candidate;
}

export function RelationPicker({ path, value, onChange, ...props }: RelationPickerProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(value && search === textOf(value) ? '' : search, 200);
  // Candidates can be personal data, so none are read until the user asks for them.
  const found = useApi<{ items: Candidate[] }>(path, {
    query: { q },
    enabled: opened,
    keepPrevious: true,
  });

  const items = found.data?.items ?? [];
  const matches = new Map(items.map((item) => [String(item.id), distinguished(item, items)]));
  const known = new Map(value ? [...matches, [String(value.id), value]] : matches);

  return (
    <Select
      searchable
      clearable={!props.required}
      allowDeselect={false}
      placeholder={t.typeToSearch}
      {...props}
      value={value && String(value.id)}
      data={[...known].map(([id, candidate]) => ({ value: id, label: textOf(candidate) }))}
      // The current value came without a detail, which the list shows all the same.
      filter={() => [...matches].map(([id, candidate]) => ({ value: id, label: textOf(candidate) }))}
      nothingFoundMessage={found.error?.message ?? (found.data ? common.nothingFound : common.loading)}
      onChange={(id) => onChange(known.get(id ?? '') ?? null)}
      onSearchChange={setSearch}
      onDropdownOpen={() => setOpened(true)}
      onDropdownClose={() => setOpened(false)}
    />
  );
}
