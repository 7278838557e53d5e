import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { RecordJson, ResourceMeta } from '#api/core';
import type { OptionJson as Candidate } from '#api/resources';
import { api } from '../../api/client.js';
import { fieldErrors } from '../../api/problem.js';
import { useAction, useApi } from '../../api/queries.js';
import { useCommonMessages } from '../../language/common-messages.js';
import { useMessages } from '../messages.js';
import { distinguished, textOf } from '../relation-picker.js';

interface LinksPickerProps extends Omit<MultiSelectProps, 'value' | 'onChange' | 'data'> {
  /** The options route of the field. */
  path: string;
  /** The resource in which a name that matches nothing can be created. */
  target?: ResourceMeta;
  value: Candidate[];
  onChange: (value: Candidate[]) => void;
}

/** No id has this character, which PostgreSQL cannot store. */
const CREATE = '\0';

/** The field that is enough to create a record, such as a tag's name. */
function nameFieldOf(target?: ResourceMeta): string | undefined {
  const [field, another] = target?.can.create ? target.fields.filter(({ required }) => required) : [];
  return !another && field?.kind === 'text' && !field.masked ? field.name : undefined;
}

export function LinksPicker({ path, target, value, onChange, error, ...props }: LinksPickerProps): ReactNode {
  const t = useMessages();
  const common = useCommonMessages();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState('');
  const [q] = useDebouncedValue(search.trim(), 200);
  // Candidates can be personal data, so none are read until the user asks for them.
  const found = useApi<{ items: Candidate[] }>(path, { query: { q }, enabled: opened, keepPrevious: true });
  const nameField = nameFieldOf(target);
  const create = useAction((name: string) => api.post<RecordJson>(target!.path, { [nameField!]: name }), {
    refresh: false,
    inlineError: true,
    onSuccess: ({ id, _label, _held }) => _held || onChange([...value, { id, label: _label }]),
  });

  const items = found.data?.items ?? [];
  const known = new Map(
    [...items.map((item) => distinguished(item, items)), ...value].map((each) => [String(each.id), each]),
  );
  const option = (id: string): { value: string; label: string } => ({
    value: id,
    label: textOf(known.get(id)!),
  });
  const chosen = value.map(({ id }) => String(id));
  const isNew =
    q !== '' &&
    q === search.trim() &&
    !found.isFetching &&
    ![...known.values()].some(({ label }) => label.toLowerCase() === q.toLowerCase());
  const offer = nameField && isNew ? [{ value: CREATE, label: t.create(q) }] : [];

  function choose(ids: string[]): void {
    create.reset();
    if (ids.includes(CREATE)) create.mutate(q);
    else onChange(ids.map((id) => known.get(id)!));
  }

  return (
    <MultiSelect
      searchable
      placeholder={t.typeToSearch}
      {...props}
      error={create.error ? (Object.values(fieldErrors(create.error))[0] ?? create.error.message) : error}
      value={chosen}
      data={[...[...known.keys()].map(option), ...offer]}
      filter={() => [
        ...items
          .map(({ id }) => String(id))
          .filter((id) => !chosen.includes(id))
          .map(option),
        ...offer,
      ]}
      nothingFoundMessage={found.error?.message ?? (found.data ? common.nothingFound : common.loading)}
      searchValue={search}
      onSearchChange={setSearch}
      onChange={choose}
      onDropdownOpen={() => setOpened(true)}
      onDropdownClose={() => setOpened(false)}
    />
  );
}
